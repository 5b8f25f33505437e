"""The editor's two requests: opening rules, and checking a draft."""

import base64
import zlib
from typing import Annotated

from msgspec import Meta, Struct

from pesten.editor.describe import Problem, problem_of
from pesten.editor.draft import Draft, draft_of, rules_of
from pesten.editor.losses import losses
from pesten.editor.phrases import Phrase, phrases
from pesten.editor.review import Review, opened, review
from pesten.editor.switches import SWITCHES, flipped
from pesten.errors import BadRequest, RulesError
from pesten.language.catalogue import Words
from pesten.rulefile import limits, parse_rules, restore_rules
from pesten.rulefile.source import plain_text


class ToOpen(Struct, forbid_unknown_fields=True):
    """One of: a rule file's text, its bytes in base64, or the fragment of a shared link."""

    text: str | None = None
    file: bytes | None = None
    link: str | None = None


class Opened(Struct, omit_defaults=True):
    """Either `draft`, or `problem` with as much of the `text` as could be read, to be mended."""

    draft: Draft | None = None
    problem: Problem | None = None
    text: str | None = None


class Flip(Struct, forbid_unknown_fields=True):
    """With `ask`, it is held back if it would take away something that the family made."""

    switch: str
    on: bool
    ask: bool = False


class Held(Struct):
    """`losses` names the rules and options that would lose something."""

    switch: str
    on: bool
    losses: list[str]


class ToCheck(Struct, forbid_unknown_fields=True):
    """With `play`, bots also try whether a round ends, which takes too long to do at every edit."""

    draft: Draft
    flips: Annotated[list[Flip], Meta(max_length=len(SWITCHES))] = []
    play: bool = False


class Checked(Struct):
    """`draft` is there if switches changed it, and `stuck` names those that could not be flipped."""

    review: Review
    draft: Draft | None
    stuck: list[str]
    link: str | None
    phrases: list[Phrase]
    held: list[Held] = []


def open_rules(words: Words, asked: ToOpen) -> Opened:
    if [asked.text, asked.file, asked.link].count(None) != 2:
        raise BadRequest("editor.refused.one-source")
    text = None
    try:
        if asked.text is not None:  # it may come from a table, which writes its rules out in full
            text = asked.text
            return Opened(opened(restore_rules(text)))
        text = plain_text(_unpacked(asked.link or "") if asked.file is None else asked.file, limits.FILE.size)
        return Opened(opened(parse_rules(text)))
    except RulesError as error:
        return Opened(problem=problem_of(words, error), text=text)


def check(words: Words, asked: ToCheck, page: str) -> Checked:
    """`page` is the address of the editor, for the link."""
    rules, base, stuck = rules_of(asked.draft), asked.draft.preset, []
    held = []
    for flip in asked.flips:
        if flip.switch not in SWITCHES:
            raise BadRequest("editor.refused.switch", text=flip.switch)
        changed = flipped(rules, flip.switch, flip.on)
        if changed is None:
            stuck.append(flip.switch)
        elif flip.ask and (lost := losses(words, rules, changed, base)):
            held.append(Held(flip.switch, flip.on, lost))
        else:
            rules = changed
    found = review(words, rules, base, asked.play)
    link = f"{page}#{_packed(found.text)}" if found.text else None
    draft = draft_of(rules, base) if asked.flips else None
    return Checked(found, draft, stuck, link, phrases(words, draft or asked.draft), held)


def _packed(text: str) -> str:
    """Letters and digits only, since chat programs take the - and _ of base64 for markup."""
    return base64.b32encode(zlib.compress(text.encode(), 9)).decode().rstrip("=").lower()


def _unpacked(fragment: str) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        packed = base64.b32decode(fragment + "=" * (-len(fragment) % 8), casefold=True)
        content = unpacker.decompress(packed, limits.FILE.size + 1)
    except (ValueError, zlib.error):
        raise RulesError("editor.refused.link") from None
    if not unpacker.eof and len(content) <= limits.FILE.size:  # cut short, and half of the rules might parse
        raise RulesError("editor.refused.link")
    return content
