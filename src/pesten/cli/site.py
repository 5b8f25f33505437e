"""`pesten site`."""

from pathlib import Path
from typing import Annotated

import typer

from pesten.cli.options import Lang, words_for


def site(folder: Annotated[Path, typer.Argument(metavar="DIR")], lang: Lang = None) -> None:
    """Write the game as static files, which play on one device with no server."""
    from pesten.site import SiteError
    from pesten.site.runtime import build_runtime
    from pesten.site.writing import check_folder, site_files, write_files

    words = words_for(lang)
    try:
        check_folder(folder)
        print(words("site.working"), flush=True)
        files = site_files(build_runtime())
        write_files(folder, files)
    except OSError as error:
        raise SiteError("site.cannot-write", cause=str(error)) from None
    print(words("site.written", folder=folder, megabytes=round(sum(map(len, files.values())) / 1e6)))
