"""`pesten rules`: list, show, check and export rule sets."""

import shutil
from typing import Annotated

import typer

from pesten.cli.options import Lang, words_for

app = typer.Typer(rich_markup_mode=None, no_args_is_help=True)

Source = Annotated[
    str, typer.Argument(metavar="RULES", help="A preset, such as standaard or standaard+10+joker, or a file.")
]
_WIDEST_SHEET = 100


@app.command("list")
def list_presets(lang: Lang = None) -> None:
    """List the presets and the extra rules."""
    from pesten.rulefile import EXTRAS, PRESETS

    words = words_for(lang)
    width = max(map(len, PRESETS))
    print(words("rulefile.command.presets"))
    for name in PRESETS:
        print(f"  {name:{width}}  {words(f'rulefile.preset.{name}')}")
    print(f"\n{words('rulefile.command.extras')}")
    for extra in EXTRAS:
        card = words(f"rulefile.extra.{extra}.card").lower()
        print(f"  {card:{width}}  {words(f'rulefile.extra.{extra}.about')}")
    print(f"\n{words('rulefile.command.own')}")


@app.command()
def show(source: Source, lang: Lang = None) -> None:
    """Say in plain sentences how these rules play."""
    from pesten.language.sheet import sheet_text
    from pesten.rulefile import load_rules, preset

    words = words_for(lang)
    width = min(shutil.get_terminal_size().columns, _WIDEST_SHEET)
    print(sheet_text(words, load_rules(source), preset("standaard"), width).rstrip("\n"))


@app.command()
def check(source: Source, lang: Lang = None) -> None:
    """Refuse what cannot be played, and warn of likely mistakes."""
    from pesten.language.errors import harmless
    from pesten.rulefile import find_warnings, load_rules
    from pesten.rulefile.endless import find_endless

    words = words_for(lang)
    rules = load_rules(source)
    found = [warning.explain(words.lang) for warning in find_warnings(rules)]
    verdict = "rulefile.command.doubtful" if found else "rulefile.command.fine"
    if endless := find_endless(rules):
        found.append(endless.text(words, rules, in_file=True))
        verdict = "endless.verdict"
    for warning in found:
        print(words("rulefile.command.warning", warning=warning))
    print(words(verdict, source=harmless(source), count=len(found)))


@app.command()
def export(source: Source, lang: Lang = None) -> None:
    """Print a complete rule file, to keep or to change."""
    from pesten.rulefile import export_rules, load_rules

    words_for(lang)  # for the error, if there is one
    # As bytes, since TOML is UTF-8 whatever the console's code page.
    typer.echo(export_rules(load_rules(source)).encode(), nl=False)
