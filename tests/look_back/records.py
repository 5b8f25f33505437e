"""Records to look back on, and asking the routes about them."""

import base64
import json

from pesten import Match, load_rules, parse_rules, write_record
from pesten.api.records import RECORD_ROUTES
from pesten.api.rules import Question
from pesten.bots.easy import Easy
from pesten.bots.normal import Normal
from pesten.bots.running import play_round
from pesten.cards import parse_cards
from pesten.engine.chance import seeded
from pesten.language.catalogue import Words
from pesten.record.replaying import deal, recorded
from pesten.rulefile import PRESETS
from tests.web.tables import NAMES


def played(rules="standaard", players=4, rounds=1, seed=1, names=NAMES):
    """A match among bots. `rules` is a preset or the text of a rule file."""
    match = Match(load_rules(rules) if rules in PRESETS else parse_rules(rules), names[:players], seed=seed)
    for _ in range(rounds):
        play_round(match.deal(), [Easy(seed), *(Normal() for _ in range(players - 1))])
    return match


def staged(hands, top, moves, stock="", rules='extends = "standaard"\nknock = "off"'):
    """The record of a round in which seat 0 begins. Bots play on where `moves` stop."""
    held = [parse_cards(hand) for hand in hands]
    match = Match(parse_rules(f"hand_size = {len(held[0])}\n{rules}"), NAMES[: len(held)])
    pack = [card for one_each in zip(*held, strict=True) for card in one_each] + parse_cards(f"{top} {stock}")
    rest = list(match.rules.cards(len(held)))
    for card in pack:
        rest.remove(card)
    game, _ = deal(match.rules, len(held), len(held) - 1, recorded([pack + rest]))
    game = game.copy(seeded(0))
    for move in moves.split():
        game.apply(game.turn, move)
    play_round(game, [Normal() for _ in held])
    match.add(game)
    return write_record(match)


def blunder():
    """Seat 0 could go out in one turn by 7H 7S 5S, but begins with the wrong seven and loses."""
    return staged(["7H 7S 5S", "7C 9S 9C"], "7D", "7S 5S 9S draw 9C draw 7C", stock="KD QD")


def ask(route, lang="en", **body):
    work = RECORD_ROUTES["POST", f"/api/records/{route}"]
    return json.loads(work(Question(Words(lang), json.dumps(body).encode(), "")))


def opened(content, **body):
    content = content.encode() if isinstance(content, str) else content
    return ask("open", file=base64.b64encode(content).decode(), **body)


def analysed(record, seat=0):
    report = ask("analysis", record=record, seat=seat)
    while report["progress"]:
        report = ask("analysis", record=record, seat=seat, progress=report["progress"])
    return report
