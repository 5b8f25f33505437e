"""From counts to figures."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from pesten.engine.events import Ending
from pesten.lab.intervals import Estimate, mean, quantile, rate, share
from pesten.lab.tasks import Counts, Series
from pesten.language.catalogue import Words
from pesten.language.scope import Scope
from pesten.language.selection import cards_heading
from pesten.rules.ruleset import CardRule, Rules


@dataclass(frozen=True)
class Spread:
    """Of a number that each round has one of. `histogram` gives the rounds for each value."""

    mean: Estimate
    median: Estimate
    p95: Estimate
    p99: Estimate
    most: int
    histogram: dict[int, int]

    @staticmethod
    def of(histogram: Mapping[int, int]) -> "Spread":
        median, p95, p99 = (quantile(histogram, part) for part in (0.5, 0.95, 0.99))
        return Spread(mean(histogram), median, p95, p99, max(histogram), dict(sorted(histogram.items())))


@dataclass(frozen=True)
class Seat:
    """`share` is of the rounds that had a winner, and `advantage` is that minus an equal share."""

    after_dealer: int  # in order of play: 1 begins, and 0 is the dealer
    wins: int
    share: Estimate
    advantage: Estimate


@dataclass(frozen=True)
class Firing:
    key: str
    label: str
    times: int
    per_round: Estimate


@dataclass(frozen=True)
class Skill:
    """One `normal` bot among careless ones. `ratio` is its share of the wins over an equal share."""

    rounds: int
    wins: int
    share: Estimate
    ratio: Estimate


@dataclass(frozen=True)
class Report:
    """What came of one rule set. The JSON has these same fields."""

    rules: str
    bots: list[str]
    seed: int
    first: int
    rounds: int
    interrupted: bool
    wins: list[int]
    win_shares: list[Estimate]  # of all rounds
    decisions: int
    cpu_seconds: float
    blocked: int
    too_long: int
    never_ends: Estimate
    length: Spread
    largest_hand: Spread
    seats: list[Seat]
    fires: list[Firing]
    skill: Skill | None


def report_of(series: Series, counts: Counts, skill: Counts, words: Words) -> Report:
    tally, players = counts.tally, len(series.entrants)
    wins = _with_partners(tally.wins_by_seat, series.rules, players)
    blocked, too_long = tally.endings.get(Ending.BLOCKED, 0), tally.endings.get(Ending.TOO_LONG, 0)
    return Report(
        rules=series.name,
        bots=[entrant.name for entrant in series.entrants],
        seed=series.seed,
        first=series.first,
        rounds=tally.rounds,
        interrupted=False,
        wins=wins,
        win_shares=[share(won, tally.rounds) for won in wins],
        decisions=tally.decisions,
        cpu_seconds=counts.cpu_seconds,
        blocked=blocked,
        too_long=too_long,
        never_ends=share(blocked + too_long, tally.rounds),
        length=Spread.of(tally.lengths),
        largest_hand=Spread.of(tally.largest_hands),
        seats=_seats(tally.wins_by_distance, series.rules, players),
        fires=_fires(series.rules, counts, words),
        skill=_skill(skill, series.rules, players),
    )


def equal_share(rules: Rules, players: int) -> float:
    """Of the wins, for one seat. A team's win counts for each partner."""
    return len(rules.team_of(0, players)) / players


def _with_partners(went_out: Mapping[int, int], rules: Rules, players: int) -> list[int]:
    """Partners sit evenly round the table, so this holds for distances from the dealer as for seats."""
    return [sum(went_out.get(one, 0) for one in rules.team_of(seat, players)) for seat in range(players)]


def _seats(went_out: Mapping[int, int], rules: Rules, players: int) -> list[Seat]:
    """In order of play. There are none if nobody has won."""
    seats = []
    wins, equal = _with_partners(went_out, rules, players), equal_share(rules, players)
    for distance in [*range(1, players), 0] if went_out else []:
        won = share(wins[distance], sum(went_out.values()))
        advantage = Estimate(won.value - equal, won.low - equal, (won.high or 1) - equal)
        seats.append(Seat(distance, wins[distance], won, advantage))
    return seats


def _fires(rules: Rules, counts: Counts, words: Words) -> list[Firing]:
    in_play = {rule.key for rule in Scope(rules).card_rules}
    batches = sorted(counts.batch_rounds)
    rounds = [counts.batch_rounds[batch] for batch in batches]
    seen: Counter[str] = Counter()
    firings = []
    for index, rule in enumerate(rules.card_rules):
        # A rule that only allows, forbids or scores has no moment at which it fires.
        if (rule.effects or rule.price) and rule.key in in_play:
            times = [counts.batch_fires[batch, index] for batch in batches]
            label = _label(words, rule)
            seen[label] += 1
            label += f" #{seen[label]}" if seen[label] > 1 else ""
            firings.append(Firing(rule.key, label, sum(times), rate(times, rounds)))
    return firings


def _label(words: Words, rule: CardRule) -> str:
    cards = cards_heading(words, rule.cards)
    if rule.name:
        name = rule.name.in_language(words.lang)
        return name if name.startswith(f"{cards} ") else f"{cards}: {name}"
    return cards if rule.effects else words("lab.row.price", cards=cards)


def _skill(counts: Counts, rules: Rules, players: int) -> Skill | None:
    went_out = counts.tally.wins_by_seat
    if not went_out:
        return None
    wins = _with_partners(went_out, rules, players)[0]
    won = share(wins, sum(went_out.values()))
    return Skill(counts.tally.rounds, wins, won, won.times(players // len(rules.team_of(0, players))))
