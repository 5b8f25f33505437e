"""What programs outside this repository may count on. Add to it freely, but changing a line breaks them."""

import dataclasses
import enum
import inspect
import textwrap
from pathlib import Path

import pytest
from typer.testing import CliRunner

import pesten
from pesten.cli import app
from pesten.engine.scoring import Result, Score
from pesten.engine.views.knowledge import Knowledge
from pesten.engine.views.view import Penalty
from pesten.lab.report import Firing, Seat, Skill, Spread
from tests.tabletop import position

MODULES = {
    "pesten": """
        Bot: choose(view)
        BotError: <PestenError
        Card: parse(text)
        IllegalMove: <PestenError <ValueError
        MalformedMove: <IllegalMove <NotationError
        Match: new(rules, players, rounds=None, dealer=0, seed=None) add(game) deal() dealer over score
            winners
        Move: as_kind(kind) parse(text) with_knock() without_knock()
        MoveKind: PLAY DRAW PASS SUIT RANK PLAYER GIVE KNOCK FORGET CATCH THROW CHEAT CHALLENGE
        NotationError: <PestenError <ValueError
        PestenError: <Exception explain(lang=None)
        Phase: PLAY AGAIN DRAWN ANSWER SUIT RANK PLAYER GIVE CHALLENGE OVER
        Rank: TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING ACE JOKER
        RecordError: <FileError
        Round: apply(seat, move) asking(own=False) can_be_interrupted cheats(seat) copy(shuffler=None)
            deal(rules, players, dealer=0, seed=None) dealer discard events from_position(rules, hands,
            discard, stock='', turn=0, seed=None) from_view(view, seed=None) hands interruptions(seat)
            legal_moves(seat) moves over owes_knock(seat) phase players result rules shuffles stock turn
            view(seat) winner winners
        Rules: name packs jokers lowest_rank hand_size head_start teams direction first_card draw_when
            draw_count draw_limit drawn_card reshuffle knock knock_penalty false_knock_penalty
            knock_going_out round_ends team_wins hand_limit at_hand_limit blocked last_card_acts score
            score_limit next_dealer card_rules
        RulesError: <FileError
        SetupError: <PestenError <ValueError
        Suit: CLUBS DIAMONDS HEARTS SPADES
        View: rules seat hand legal_moves counts stock_size discard fitting named_suit named_rank dealer
            turn phase clockwise penalty skips owing knocked drawn picked places ending moves_made history
            interruptions cheats dropped caller doubted knowledge() over partners players receiver suit top
            winner
        bots
        env
        events
        export_rules(rules)
        lab
        load_bot(name, seed=None)
        load_rules(source)
        parse_rules(text)
        play_round(game, bots)
        read_record(text)
        write_record(match)
    """,
    "bots": """
        BUILT_IN
        Hard: new(seed=None, playouts=4500, deadline=None) advise(view) choose(view) interrupt(view)
            search(view)
    """,
    "env": """
        action_for(view, move)
        env(rules='standaard', players=4, render_mode=None)
        gym_env(rules='standaard', opponents=('normal', 'normal', 'normal'), render_mode=None)
        move_for(view, action)
        observe(view, interrupting=False)
    """,
    "events": """
        Cancelled: seat
        Caught: seat by
        Cause: TURN EFFECT PRICE MISSED_KNOCK FALSE_KNOCK CHEAT WRONG_CALL
        Challenged: seat by cheated
        Chose: seat chosen
        Dealt: seat count cards
        Drew: seat count cards cause on lacked
        DroppedOut: seat count
        Ending: OUT BLOCKED TOO_LONG HAND_LIMIT
        Event
        Exchange: gifts
        Fired: seat card rule
        Gave: seat to count cards
        KnockOwed: seat
        Knocked: seat
        Moved: seat source target count cards
        Named: seat suit rank
        Passed: seat lacked
        Picked: seat to cards
        Place: HAND STOCK DISCARD
        Played: seat card
        Reshuffled: cards
        Revealed: seat to cards
        Reversed: clockwise
        RoundEnded: winner ending
        Skipped: seat
        Threatened: seat draw skip
        ThrewIn: seat over
        Told: seats rule effect
        TookBack: seat card
        TurnGiven: seat
        TurnedUp: card
        WentOut: seat place
    """,
    "lab": """
        BotFailure: <BotError
        Estimate: value low high exceeds(other) excludes(value) times(factor)
        Interrupted: <KeyboardInterrupt
        LabError: <PestenError
        Report: rules bots seed first rounds interrupted wins win_shares decisions cpu_seconds blocked
            too_long never_ends length largest_hand seats fires skill
        Tournament: rules players seed move_seconds megabytes rounds interrupted equal_share ranking
            head_to_head skipped games against(bot) as_csv() as_html(lang=None,
            viewer='http://localhost:8000/') as_json() as_table(lang=None, width=80)
        TournamentInterrupted: <KeyboardInterrupt
        as_csv(reports)
        as_json(reports)
        as_table(reports, lang=None, width=80)
        compare(rule_sets, bots, rounds=1000, seed=None, *, first=0, skill_rounds=None, executor=None,
            jobs=None, progress=None, lang=None)
        save_chart(reports, path, lang=None)
        simulate(rules, bots, rounds=1000, seed=None, *, first=0, skill_rounds=None, executor=None,
            jobs=None, progress=None, lang=None)
        tournament(bots, rules='standaard', *, players=None, rounds=None, move_seconds=1, megabytes=1000,
            seed=None, deal=None, jobs=None, progress=None, lang=None)
        worker_pool(jobs=None)
    """,
}
# Nobody needs to import these, but public functions give them.
GIVEN = """
    Knowledge: catch_up(view) may_hold(seat) stock surely_holds(seat) unseen
    Penalty: seat draw skip
    Result: ending places loser hands points next_dealer scoring partners winner winners
    Score: rounds wins points missed dealer after(players, result) dealer_among(players)
        decided(rules, rounds, among=None) leaders(rules, among=None) places(rules, among=None)
        tally(rules, among=None)
    Firing: key label times per_round
    Seat: after_dealer wins share advantage
    Skill: rounds wins share ratio
    Spread: mean median p95 p99 most histogram of(histogram)
"""


def call(name, function):
    signature = inspect.signature(function)
    plain = [p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"]
    return f"{name}{inspect.Signature(plain)}"


def members(kind):
    if issubclass(kind, enum.Enum):
        return [member.name for member in kind]
    if issubclass(kind, BaseException):
        own = [name for name in ("explain",) if name in vars(kind)]
        return [f"<{base.__name__}" for base in kind.__bases__] + [call(n, getattr(kind, n)) for n in own]
    fields = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    if kind is pesten.Rules or kind.__module__ == pesten.events.__name__:
        return fields  # their methods are for the engine
    names = [name for name in [*fields, *sorted(set(vars(kind)) - set(fields))] if name[0] != "_"]
    made = [call("new", kind)] if kind in (pesten.Match, pesten.bots.Hard) else []
    return made + [
        call(name, member) if inspect.isroutine(member := getattr(kind, name, None)) else name
        for name in names
    ]


def described(name, thing):
    if inspect.isclass(thing):
        return f"{name}: {' '.join(members(thing))}"
    return call(name, thing) if inspect.isfunction(thing) else name


def entries(text):
    """An entry begins at the margin, and may go on in indented lines."""
    return textwrap.dedent(text).strip().replace("\n    ", " ").splitlines()


@pytest.mark.parametrize("name", MODULES)
def test_a_module_exports_these_names_with_these_signatures(name):
    module = pesten if name == "pesten" else getattr(pesten, name)
    names = [
        each for each in module.__all__ if module is pesten or each not in pesten.__all__ or each == name
    ]
    assert [described(each, getattr(module, each)) for each in names] == entries(MODULES[name])


def test_what_they_give_has_these_members():
    kinds = [Knowledge, Penalty, Result, Score, Firing, Seat, Skill, Spread]
    assert [described(kind.__name__, kind) for kind in kinds] == entries(GIVEN)


def test_cards_moves_matches_and_errors_have_these_attributes():
    game = position("6C", ["JC 9S", "KC"])
    move = pesten.Move.parse("JC:D")
    assert (move.kind, move.suit, move.rank, move.seat) == (
        pesten.MoveKind.PLAY,
        pesten.Suit.DIAMONDS,
        None,
        None,
    )
    assert (move.card.rank, move.card.suit) == (11, pesten.Suit.CLUBS)
    match = pesten.Match(game.rules, ["Oma", "Sem"], 3)
    assert (match.rules, match.players, match.rounds, match.played) == (game.rules, ["Oma", "Sem"], 3, [])
    with pytest.raises(pesten.RulesError) as refused:
        pesten.parse_rules("\nhand_size = 0")
    error = refused.value
    assert (error.file, error.line, type(error.reason), type(error.values)) == (None, 2, str, dict)


def test_a_misspelt_name_is_not_there():
    assert not hasattr(pesten, "load_rule")
    assert set(pesten.__all__) < set(dir(pesten))


def test_the_built_in_bots_are_named_in_the_help_and_the_manual():
    assert list(pesten.bots.BUILT_IN) == ["random", "longest-suit", "easy", "normal", "hard"]
    texts = [CliRunner().invoke(app, [command, "--help"]).output for command in ("play", "simulate")]
    texts.append((Path(__file__).parent.parent / "docs/programmers/bots.md").read_text(encoding="utf-8"))
    for text in texts:
        assert [name for name in pesten.bots.BUILT_IN if name not in "".join(text.split())] == []
