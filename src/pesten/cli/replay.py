"""`pesten replay`: checks a record and tells its story."""

from pathlib import Path
from typing import Annotated

import typer

from pesten.cli.options import Lang, Plain, words_for


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A match's record.")],
    step: Annotated[
        bool, typer.Option("--step", help="Go forwards and back on the table, with all hands open.")
    ] = False,
    quiet: Annotated[bool, typer.Option("--quiet", help="Only check it, and give the score.")] = False,
    plain: Plain = False,
    lang: Lang = None,
) -> None:
    """Check a record and step through it. Exits 0 only if every move is legal."""
    from pesten.cli import retelling
    from pesten.record import read_record_file

    words = words_for(lang)
    match = read_record_file(file)
    if not quiet:
        retelling.tell(match, words, step, plain)
    retelling.sum_up(match, words)
