"""What the table asks of the people at the keyboard, and the answers they can give."""

from dataclasses import dataclass

from pesten.client.connection import Connection, Moment
from pesten.engine.moves import CHALLENGE, Move, MoveKind
from pesten.engine.turn.progress import Phase
from pesten.engine.views.view import View
from pesten.language.cards import card_name, rank_name, suit_name
from pesten.language.catalogue import Words, sentence
from pesten.protocol.commands import AddBot, Agree, AnyCommand, Decline, OneMore, Ready, Rematch, Return, Stop
from pesten.protocol.messages import MemberInfo, Missing, Stage
from pesten.terminal import facts
from pesten.terminal.keyboard import Keyboard, is_host, on_turn

Errand = tuple[Connection, AnyCommand]


@dataclass(frozen=True)
class Action:
    """A move, or commands to send. With neither, it lifts the curtain."""

    label: str
    move: Move | None = None
    commands: tuple[Errand, ...] = ()


@dataclass(frozen=True)
class Question:
    text: str
    choices: tuple[Action, ...] = ()
    due: bool = False  # the table waits for an answer


def question(keyboard: Keyboard) -> Question:
    words, now = keyboard.words, keyboard.now
    if not now.online:
        return Question(words("terminal.ask.offline"))
    if keyboard.on_final_score:
        return _after_match(keyboard)
    if now.table.proposal is not None:
        return _proposal(keyboard)
    if must_agree(keyboard):
        return _agreement(keyboard)
    if now.table.stage is Stage.PLAYING and now.view is not None:
        return _in_round(keyboard, now.view)
    if now.table.stage is Stage.LOBBY:
        return Question(facts.waiting(words, now), _add_bot(keyboard))
    return _between_rounds(keyboard)


async def answer(keyboard: Keyboard, choice: Action, seen: Moment) -> str:
    """Gives the reason if the table refuses."""
    if choice.move is not None:
        return await keyboard.play(choice.move, seen)
    if not choice.commands:
        keyboard.lift_curtain()
    for connection, command in choice.commands:
        # One player's answer can settle the matter for all, as declining a deciding round does.
        if isinstance(command, OneMore | Ready) and connection.now.table.stage is not seen.table.stage:
            break
        if refused := await connection.send(command):
            return refused.text
        if isinstance(command, Rematch):
            keyboard.leave_final_score()
    return ""


def must_agree(keyboard: Keyboard) -> list[Connection]:
    """Who has yet to agree to the rules. Nobody is asked that in the middle of their round."""
    stage = keyboard.public.table.stage
    return [
        player
        for player, me in _members(keyboard)
        if not me.agreed
        and keyboard.public.table.proposal is None
        and stage is not Stage.FINISHED
        and (stage is not Stage.PLAYING or player.now.you.seat is None)
    ]


def _members(keyboard: Keyboard) -> list[tuple[Connection, MemberInfo]]:
    return [(player, me) for player in keyboard.party.players if (me := player.now.me)]


def _in_round(keyboard: Keyboard, view: View) -> Question:
    words, now = keyboard.words, keyboard.now
    if back := _back(keyboard):
        return Question(words("terminal.ask.stood-in"), back, due=True)
    name = now.table.seats[view.turn]
    if keyboard.awaited:
        lift = Action(words("terminal.choice.lift", name=name))
        return Question(words("terminal.ask.curtain", name=name), (lift,), due=True)
    if not on_turn(now):
        throws = [card_name(words, move.card) for move in view.interruptions if move.card]
        may_throw = [words("terminal.rowdy.may-throw", card=throws[0])] if throws else []
        return Question(" ".join([words("terminal.ask.other", name=name), *may_throw]))
    offered = view.cheats if keyboard.cheating else view.legal_moves
    moves = sorted(offered, key=lambda move: (move.card is None, move.card.index if move.card else 0))
    moves += [CHALLENGE] * (view.phase is Phase.CHALLENGE and CHALLENGE in view.interruptions)
    choices = tuple(Action(_label(words, now, view, move), move) for move in moves)
    return Question(
        words("terminal.rowdy.cheating") if keyboard.cheating else now.hand.prompt, choices, due=True
    )


def _label(words: Words, now: Moment, view: View, move: Move) -> str:
    if move.card is not None:
        card, suit = card_name(words, move.card), move.suit or move.card.suit
        if move.kind is MoveKind.GIVE:
            return card if view.receiver is None else words("terminal.choice.give", card=card)
        if suit and any(other.card is move.card and other.suit for other in view.legal_moves + view.cheats):
            return words("terminal.choice.naming", card=card, suit=suit_name(words, suit))
        return card
    if move.suit is not None:
        return sentence(suit_name(words, move.suit))
    if move.rank is not None:
        return sentence(rank_name(words, move.rank))
    if move.seat is not None:
        return f"{now.table.seats[move.seat]} ({view.counts[move.seat]})"
    if move.kind is MoveKind.DRAW:
        count = now.hand.draws
        return words("terminal.choice.draw", count=count) if count else words("terminal.choice.draw-until")
    if move is CHALLENGE:
        return words("terminal.menu.challenge")
    passes = {Phase.CHALLENGE: "stand", Phase.AGAIN: "done", Phase.DRAWN: "keep", Phase.ANSWER: "sit-out"}
    return words(f"terminal.choice.{passes.get(view.phase, 'pass')}")


def _back(keyboard: Keyboard) -> tuple[Action, ...]:
    me = keyboard.now.me
    if keyboard.holder is None or me is None or not me.stand_in:
        return ()
    return (Action(keyboard.words("terminal.choice.return"), commands=((keyboard.holder, Return()),)),)


def _proposal(keyboard: Keyboard) -> Question:
    words, table = keyboard.words, keyboard.public.table
    assert table.proposal is not None
    people, no = _members(keyboard), Decline(table.rules_number)
    asked = [player for player, me in people if me.id not in table.proposal.yes]
    if not asked:
        mine = [(player, no) for player, me in people if me.id == table.proposal.by]
        withdraw = tuple(Action(words("terminal.choice.withdraw"), commands=(one,)) for one in mine)
        return Question(facts.waiting(words, keyboard.public), withdraw)
    yes = Action(
        words("terminal.choice.yes"), commands=tuple((one, Agree(table.rules_number)) for one in asked)
    )
    return Question(
        words("terminal.ask.proposal"),
        (yes, Action(words("terminal.choice.no"), commands=((asked[0], no),))),
        True,
    )


def _agreement(keyboard: Keyboard) -> Question:
    words, table = keyboard.words, keyboard.public.table
    commands = tuple((player, Agree(table.rules_number)) for player in must_agree(keyboard))
    choices = (Action(words("terminal.choice.agree"), commands=commands), *_add_bot(keyboard))
    return Question(words("terminal.ask.agree"), choices, due=True)


def _add_bot(keyboard: Keyboard) -> tuple[Action, ...]:
    table = keyboard.public.table
    if not table.free_seats or (
        table.stage is not Stage.LOBBY and keyboard.public.waiting.missing is not Missing.PLAYERS
    ):
        return ()
    return _for_host(keyboard, "add-bot", AddBot())


def _for_host(keyboard: Keyboard, label: str, command: AnyCommand) -> tuple[Action, ...]:
    return tuple(
        Action(keyboard.words(f"terminal.choice.{label}"), commands=((player, command),))
        for player in keyboard.party.players
        if is_host(player.now)
    )


def _between_rounds(keyboard: Keyboard) -> Question:
    words, table = keyboard.words, keyboard.public.table
    tied = table.stage is Stage.TIED
    asked = [player for player in keyboard.party.players if player.now.awaited_for is not None]
    if keyboard.public.waiting.missing is not None and not tied:
        mending = (*_back(keyboard), *_add_bot(keyboard), *_for_host(keyboard, "stop", Stop()))
        return Question(facts.waiting(words, keyboard.public), mending, due=bool(mending))
    if not asked:
        return Question(facts.waiting(words, keyboard.public), _back(keyboard))

    def everyone(label: str, command: AnyCommand) -> Action:
        return Action(words(f"terminal.choice.{label}"), commands=tuple((one, command) for one in asked))

    if tied:
        yes, no = OneMore(table.round, True), OneMore(table.round, False)
        return Question(words("terminal.ask.tied"), (everyone("decide", yes), everyone("share", no)), True)
    stop = _for_host(keyboard, "stop", Stop()) if table.settings.rounds is None else ()
    return Question(words("terminal.ask.next"), (everyone("next", Ready(table.round)), *stop), due=True)


def _after_match(keyboard: Keyboard) -> Question:
    words, commands = keyboard.words, tuple((player, Rematch()) for player, _ in _members(keyboard))
    again = (Action(words("terminal.choice.rematch"), commands=commands),) if commands else ()
    return Question(words("terminal.ask.finished"), again)
