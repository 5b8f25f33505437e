"""How a round begins: from a shuffled pack, or from a given position."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from pesten.cards import Card
from pesten.engine.chance import Shuffler
from pesten.engine.events import Dealt, TurnedUp
from pesten.engine.journal import Journal
from pesten.engine.plan import NO_TOP, Step, plan_for
from pesten.engine.state import State
from pesten.engine.turn import flow, piles
from pesten.engine.turn.conditions import Attempt
from pesten.engine.turn.progress import Progress
from pesten.errors import SetupError
from pesten.rules.ruleset import MAX_PLAYERS, MIN_PLAYERS, Direction, FirstCard, Rules


def deal(
    rules: Rules, players: int, dealer: int, shuffler: Shuffler, sizes: list[int] | None = None
) -> State:
    """`sizes` are those of the hands, from `hand_sizes`."""
    check_players(rules, players)
    state = _empty_table(rules, players, dealer, shuffler)
    begin(state, sizes)
    return state


def hand_sizes(rules: Rules, players: int, names: Sequence[str] = ()) -> list[int] | None:
    """None where nobody has a head start."""
    return (
        rules.head_start.hand_sizes(rules.hand_size.at(players), players, names)
        if rules.head_start.fewer
        else None
    )


def begin(state: State, sizes: list[int] | None = None) -> None:
    """Deals at an empty table, and goes on to the first decision."""
    rules, players, dealer = state.plan.rules, state.plan.players, state.dealer
    state.progress.player = state.progress.turn = dealer
    piles.shuffle_into_stock(state, state.plan.pack.copy())
    count = state.plan.hand_size * players
    dealt = state.stock[: -count - 1 : -1]
    del state.stock[-count:]
    # One card at a time, beginning with the player after the dealer.
    state.hands = [
        dealt[((seat - dealer) * state.direction - 1) % players :: players] for seat in range(players)
    ]
    if state.plan.has_head_starts:
        for seat, size in enumerate(sizes or hand_sizes(rules, players) or []):
            state.stock[:0] = state.hands[seat][size:]  # under the stock, before anyone has seen them
            del state.hands[seat][size:]
        state.largest_hand = max([len(hand) for hand in state.hands])
    _tell_hands(state)

    if rules.first_card is not FirstCard.NONE:
        card = _turn_up(state, state.stock.pop())
        while rules.first_card is FirstCard.ORDINARY and card.bit & state.plan.special and state.stock:
            card = _turn_up(state, state.stock.pop())
        if rules.first_card is FirstCard.ACTS:
            steps = [s for s in state.plan.steps[card.index] if s.applies(card, NO_TOP, 0)]
            flow.act(state, card, _as_first_card(state, card, steps) if state.plan.is_rowdy else steps)
    flow.proceed(state)


def _as_first_card(state: State, card: Card, steps: list[Step]) -> list[Step]:
    """The dealer has not played it, so what is in that hand has no say."""
    state.discard.pop()
    attempt = Attempt(state, state.dealer, 0, own=False)
    holding = [step for step in steps if attempt.holds(step.tests, card)]
    state.discard.append(card)
    state.progress.laid, state.progress.in_set = int(state.plan.counts_laid), int(state.plan.has_sets)
    return holding


def arrange(
    rules: Rules,
    hands: list[list[Card]],
    discard: list[Card],
    stock: list[Card],
    turn: int,
    shuffler: Shuffler,
) -> State:
    players = len(hands)
    _check_table(rules, players)
    check_seat(turn, players)
    before = turn - 1 if rules.direction is Direction.CLOCKWISE else turn + 1
    state = _empty_table(rules, players, before % players, shuffler)
    if not all(hands):
        raise SetupError("setup.empty-hand")
    if not discard and rules.first_card is not FirstCard.NONE:
        raise SetupError("setup.empty-discard")
    available = Counter(state.plan.pack)
    for card, count in Counter([card for cards in [*hands, discard, stock] for card in cards]).items():
        if not available[card]:
            raise SetupError("setup.not-in-pack", card=card)
        if count > available[card]:
            raise SetupError("setup.too-often", card=card, times=count, count=available[card])

    state.hands = hands
    state.stock = stock[::-1]
    _tell_hands(state)
    for card in discard:
        _turn_up(state, card)
    state.progress.player = turn
    state.progress.turn = turn
    return state


def check_players(rules: Rules, players: int) -> None:
    _check_table(rules, players)
    needed, cards = rules.cards_needed(players), len(plan_for(rules, players).pack)
    if needed > cards:
        raise SetupError("setup.too-few-cards", players=players, needed=needed, cards=cards)


def check_whole(what: str, number: object) -> None:
    if not isinstance(number, int) or isinstance(number, bool):
        raise TypeError(f"{what} must be a whole number, not {number!r}")


def check_seat(seat: int, players: int) -> None:
    check_whole("a seat", seat)
    if not 0 <= seat < players:
        raise no_such_seat(seat, players)


def no_such_seat(seat: int, players: int) -> SetupError:
    return SetupError("setup.no-such-seat", seat=seat, last=players - 1)


def _check_table(rules: object, players: int) -> None:
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must come from pesten.load_rules or pesten.parse_rules, not be {rules!r}")
    check_whole("the number of players", players)
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise SetupError("setup.players", players=players, least=MIN_PLAYERS, most=MAX_PLAYERS)
    if not rules.makes_teams(players):
        raise SetupError("setup.teams", players=players)


def _empty_table(rules: Rules, players: int, dealer: int, shuffler: Shuffler) -> State:
    check_seat(dealer, players)
    return State(plan_for(rules, players), dealer, shuffler, Journal(players, []), Progress())


def _tell_hands(state: State) -> None:
    if state.journal is not None:
        for seat, hand in enumerate(state.hands):
            state.journal.tell(Dealt(seat, len(hand), tuple(hand)))


def _turn_up(state: State, card: Card) -> Card:
    piles.lay(state, card)
    if state.journal is not None:
        state.journal.tell(TurnedUp(card))
    return card
