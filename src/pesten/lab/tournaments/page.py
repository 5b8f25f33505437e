"""A tournament as one page of HTML, without scripts."""

from base64 import b64encode
from functools import cache, partial
from importlib.resources import files
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from pesten.lab.formatting import fitted, number, percent_range
from pesten.lab.runner import LabError
from pesten.lab.tournaments import text
from pesten.lab.tournaments.record_link import record_fragment
from pesten.language.catalogue import Words
from pesten.language.errors import harmless

if TYPE_CHECKING:
    from pesten.lab.tournaments.results import Tournament

LOCAL_VIEWER = "http://localhost:8000/"
_LONGEST_ADDRESS = 500


def check_viewer(address: str) -> None:
    try:
        parts = urlsplit(address)
        sound = parts.scheme in ("http", "https") and bool(parts.hostname)
    except ValueError:
        sound = False
    if not sound or "#" in address or not address.isprintable() or len(address) > _LONGEST_ADDRESS:
        raise LabError("tournament.error.viewer", text=address, example=LOCAL_VIEWER, most=_LONGEST_ADDRESS)


def as_html(result: "Tournament", words: Words, viewer: str) -> str:
    from jinja2 import Environment, StrictUndefined  # not at the top: no bot's process needs it

    check_viewer(viewer)
    templates = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    templates.filters |= {"harmless": harmless, "number": lambda *figure: number(words, *figure)}
    return templates.from_string((files(__package__) / "page.html").read_text("utf-8")).render(
        result=result,
        lang=words.lang,
        say=lambda key, **values: words(f"tournament.{key}", **values),
        opening=text.opening(words, result),
        grid_caption=text.grid_caption(words, result),
        short=fitted([standing.bot for standing in result.ranking], 20),
        notes=list(text.notes(words, result)),
        forfeit_text=partial(text.forfeit_text, words, result),
        forfeit_lines=partial(text.forfeit_lines, words),
        percent_range=partial(percent_range, words),
        viewer=viewer,
        is_local=viewer == LOCAL_VIEWER,
        fragment=cache(record_fragment),
        as_file=_as_file,
    )


def _as_file(content: str, kind: str) -> str:
    return f"data:{kind};charset=utf-8;base64,{b64encode(content.encode()).decode()}"
