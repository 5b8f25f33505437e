"""Drafts as the browser has them: plain JSON."""

import msgspec

from pesten import parse_rules
from pesten.editor.requests import ToCheck, ToOpen, check, open_rules
from pesten.language.catalogue import Words


def plain(answer):
    return msgspec.json.decode(msgspec.json.encode(answer))


def draft_from(text):
    return plain(open_rules(Words("en"), ToOpen(text=text)))["draft"]


def checked(draft, lang="en", ask=False, **flips):
    wanted = [{"switch": switch, "on": on, "ask": ask} for switch, on in flips.items()]
    return plain(check(Words(lang), msgspec.convert({"draft": draft, "flips": wanted}, ToCheck), "/rules"))


def saved(draft):
    return parse_rules(checked(draft)["review"]["text"])


def cards(ranks=(), suits=(), traits=()):
    return {"groups": [{"ranks": [*ranks], "suits": [*suits], "traits": [*traits]}], "exceptions": []}


def part(kind, condition=(), **values):
    return {"kind": kind, "values": values, "condition": [*condition]}


def standard_with(*rules):
    """Each rule is its cards and then its parts. The first has position 4."""
    draft = draft_from('extends = "standaard"')
    for selection, *parts in rules:
        draft["rules"].append({"key": "", "cards": selection, "name": None, "condition": [], "parts": parts})
    return draft
