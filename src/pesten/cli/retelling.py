"""Prints a finished match, with all cards on the table."""

import sys
from collections.abc import Sequence

from pesten.cards import Card
from pesten.engine.events import Dealt
from pesten.engine.match import Match
from pesten.language.cards import card_label
from pesten.language.catalogue import Words
from pesten.language.story import Storyteller
from pesten.record import replaying


def tell(match: Match, words: Words, step: bool) -> None:
    for number, (names, game) in enumerate(match.played, 1):
        print(words("cli.round", round=number, dealer=names[game.dealer]))
        teller = Storyteller(words, game.rules, names)
        for made, events, now in replaying.replay(game):
            if made is None:
                hands = [event.cards or () for event in events if isinstance(event, Dealt)]
                _show_hands(names, hands, words)
            for line in teller.tell(events):
                print(f"  {line}")
            if step and made is not None:
                _show_hands(names, now.hands, words)
            # At the end of input, the rest is told without waiting.
            if step and not sys.stdin.readline():
                step = False
        print()


def sum_up(match: Match, words: Words) -> None:
    score = match.score
    moves = sum(len(game.moves) for _, game in match.played)
    print(words("cli.checked", count=len(match.played), moves=moves))
    tally, places = score.tally(match.rules), score.places(match.rules, match.players)
    for key, names in (("score", places), ("gone", [name for name in tally if name not in places])):
        if names:
            print(words(f"cli.{key}", score=", ".join(f"{name} {tally[name]}" for name in names)))
    if match.winners:
        print(words("cli.winners", count=len(match.winners), names=words.join(match.winners)))


def _show_hands(names: Sequence[str], hands: Sequence[Sequence[Card]], words: Words) -> None:
    width = max(map(len, names))
    for name, hand in zip(names, hands, strict=True):
        print(
            f"    {name:<{width}}  {' '.join(card_label(words, card) for card in sorted(hand))}", flush=True
        )
