"""A round's events as the lines of its story."""

from collections.abc import Iterable, Sequence
from typing import Final, assert_never

from pesten.cards import Card
from pesten.engine import events
from pesten.engine.events import Cause, Drew, Ending, Event, Fired, Played, TurnedUp
from pesten.language.cards import a_rank, card_label, card_name, suit_name
from pesten.language.catalogue import Words
from pesten.language.effects import field_words
from pesten.rules.ruleset import Rules

_PLAIN_DRAWS: Final = (Cause.TURN, Cause.EFFECT)


class Storyteller:
    """Tells events to the player at seat `you`, or to an onlooker. It shows whatever cards they carry."""

    def __init__(
        self, words: Words, rules: Rules, names: Sequence[str], you: int | None = None, spoken: bool = False
    ) -> None:
        self._words = words
        self._rules = rules
        self._names = names
        self._you = you
        self._spoken = spoken

    def tell(self, happened: Iterable[Event]) -> list[str]:
        lines: list[str] = []
        after_play = False
        for event in happened:
            line = self._line(event)
            if line is None:
                continue
            if after_play and type(event) is Fired:
                lines[-1] += f" {line}"
            else:
                lines.append(line)
                after_play = type(event) is Played or type(event) is TurnedUp
        return lines

    def _line(self, event: Event) -> str | None:
        words = self._words
        match event:
            case Played():
                return self._about(event.seat, "played", card=self._card(event.card))
            case Drew():
                return self._drew(event)
            case Fired():
                name = self._rules.card_rules[event.rule].name
                return _exclaimed(name.in_language(words.lang)) if name else None
            case events.Dealt() | events.KnockOwed() | events.Picked() | events.Exchange():
                return None  # these show on the table, and nobody is reminded of a knock
            case TurnedUp():
                return words("story.turned-up", card=self._card(event.card))
            case events.Passed():
                return self._about(event.seat, "stuck" if event.lacked else "passed")
            case events.Reshuffled():
                return words("story.reshuffled")
            case events.Skipped():
                return self._about(event.seat, "skipped")
            case events.Reversed():
                return words("story.clockwise" if event.clockwise else "story.anticlockwise")
            case events.TurnGiven():
                return self._about(event.seat, "turn-given")
            case events.Named():
                asked = (
                    suit_name(words, event.suit) if event.suit else event.rank and a_rank(words, event.rank)
                )
                return self._about(event.seat, "named", asked=asked)
            case events.Chose():
                return self._about(event.seat, "chose", other=self._object(event.chosen))
            case events.Threatened():
                kind = "must-draw" if event.draw else "must-skip"
                return self._about(event.seat, kind, count=event.draw or event.skip)
            case events.Cancelled():
                return self._about(event.seat, "cancelled")
            case events.Gave():
                what = self._cards(event.cards, event.count)
                return self._about(event.seat, "gave", what=what, other=self._object(event.to))
            case events.Revealed():
                return self._revealed(event)
            case events.Moved():
                source, target = (
                    words(f"story.source.{event.source.value}"),
                    words(f"story.target.{event.target.value}"),
                )
                what = self._cards(event.cards, event.count)
                return self._about(event.seat, "moved", what=what, source=source, target=target)
            case events.Told():
                return self._told(event)
            case events.Knocked():
                return self._about(event.seat, "knocked")
            case events.Caught():
                return self._about(event.by, "caught", other=self._object(event.seat))
            case events.ThrewIn():
                return self._about(event.seat, "threw-in")
            case events.Challenged():
                called = self._about(event.by, "challenged")
                return f"{called} {self._about(event.seat, 'cheated' if event.cheated else 'was-honest')}"
            case events.TookBack():
                return self._about(event.seat, "took-back", card=self._card(event.card))
            case events.DroppedOut():
                return self._about(event.seat, "dropped-out", count=event.count)
            case events.WentOut():
                return self._about(event.seat, "went-out")
            case events.RoundEnded():
                why = [] if event.ending is Ending.OUT else [words(f"story.{event.ending.value}")]
                won = words("story.no-winner") if event.winner is None else self._won(event.winner)
                return " ".join([*why, won])
        assert_never(event)

    def _won(self, winner: int) -> str:
        team = self._rules.team_of(winner, len(self._names))
        if len(team) == 1:
            return self._about(winner, "won")
        names = self._words.join(self._names[seat] for seat in team if seat != self._you)
        return self._words("story.team-won", names=names, you=self._you in team)

    def _told(self, event: events.Told) -> str:
        effect = self._rules.card_rules[event.rule].effects[event.effect]
        values = field_words(self._words, effect) | {"who": self._words.join(map(self._object, event.seats))}
        return _exclaimed(self._words(f"effects.part.{effect.word}.story", **values))

    def _drew(self, event: Drew) -> str:
        if not event.count:
            return self._about(event.seat, "drew-nothing")
        kind = "drew" if event.cause in _PLAIN_DRAWS else event.cause.value
        return self._about(event.seat, kind, what=self._cards(event.cards, event.count))

    def _revealed(self, event: events.Revealed) -> str:
        to = self._words.join(map(self._object, event.to))
        if event.cards is None or event.seat == self._you:
            return self._about(event.seat, "revealed", other=to)
        return self._about(event.seat, "shows", other=to, what=self._listed(event.cards))

    def _cards(self, cards: Sequence[Card] | None, count: int) -> str:
        if cards is None or count > 5:
            return self._words.filled("story.cards", {"count": count})
        return self._listed(cards)

    def _listed(self, cards: Sequence[Card]) -> str:
        return self._words.join([self._card(card) for card in cards])

    def _card(self, card: Card) -> str:
        # Screen readers stumble over "♣B".
        return card_name(self._words, card) if self._spoken else card_label(self._words, card)

    def _about(self, seat: int, key: str, **values: object) -> str:
        values["name"], values["you"] = self._names[seat], seat == self._you
        return self._words.filled(f"story.{key}", values)

    def _object(self, seat: int) -> str:
        return self._words("story.object", name=self._names[seat], you=seat == self._you)


def _exclaimed(text: str) -> str:
    return text if text.endswith((".", "!", "?", "…")) else f"{text}!"
