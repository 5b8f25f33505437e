"""What the table asks of the people at the keyboard, and the answers they can give."""

from dataclasses import dataclass

from pesten.client.connection import Connection, Moment
from pesten.engine.moves import Move, MoveKind
from pesten.engine.turn.progress import Phase
from pesten.engine.views.view import View
from pesten.language.cards import card_name, rank_name, suit_name
from pesten.language.catalogue import Words, sentence
from pesten.protocol.commands import AddBot, Agree, AnyCommand, OneMore, Ready, Rematch, Return, Stop
from pesten.protocol.messages import MemberInfo, Stage
from pesten.rules.ruleset import MAX_PLAYERS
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
    if now.table.stage is Stage.FINISHED:
        return _after_match(keyboard)
    if must_agree(keyboard):
        return _agreement(keyboard)
    if now.table.stage is Stage.PLAYING and now.view is not None:
        return _in_round(keyboard, now.view)
    if now.table.stage is Stage.LOBBY:
        return Question(_waiting(words, now), _add_bot(keyboard))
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
    return ""


def must_agree(keyboard: Keyboard) -> list[Connection]:
    """Who has yet to agree to the rules. Nobody is asked that in the middle of their round."""
    stage = keyboard.public.table.stage
    return [
        player
        for player, me in _members(keyboard)
        if not me.agreed
        and stage is not Stage.FINISHED
        and (stage is not Stage.PLAYING or player.now.you.seat is None)
    ]


def _members(keyboard: Keyboard) -> list[tuple[Connection, MemberInfo]]:
    return [(player, me) for player in keyboard.party.players if (me := player.now.me)]


def _in_round(keyboard: Keyboard, view: View) -> Question:
    words, now = keyboard.words, keyboard.now
    if keyboard.holder and now.me and now.me.stand_in:
        back = Action(words("terminal.choice.return"), commands=((keyboard.holder, Return()),))
        return Question(words("terminal.ask.stood-in"), (back,), due=True)
    name = now.table.seats[view.turn]
    if keyboard.awaited:
        lift = Action(words("terminal.choice.lift", name=name))
        return Question(words("terminal.ask.curtain", name=name), (lift,), due=True)
    if not on_turn(now):
        return Question(words("terminal.ask.other", name=name))
    moves = sorted(
        view.legal_moves, key=lambda move: (move.card is None, move.card.index if move.card else 0)
    )
    choices = tuple(Action(_label(words, now, view, move), move) for move in moves)
    return Question(now.hand.prompt, choices, due=True)


def _label(words: Words, now: Moment, view: View, move: Move) -> str:
    if move.card is not None:
        card, suit = card_name(words, move.card), move.suit or move.card.suit
        if move.kind is MoveKind.GIVE:
            return card if view.receiver is None else words("terminal.choice.give", card=card)
        if suit and any(other.card is move.card and other.suit for other in view.legal_moves):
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
    passes = {Phase.AGAIN: "done", Phase.DRAWN: "keep", Phase.ANSWER: "sit-out"}
    return words(f"terminal.choice.{passes.get(view.phase, 'pass')}")


def _agreement(keyboard: Keyboard) -> Question:
    words, table = keyboard.words, keyboard.public.table
    commands = tuple((player, Agree(table.rules_number)) for player in must_agree(keyboard))
    choices = (Action(words("terminal.choice.agree"), commands=commands), *_add_bot(keyboard))
    return Question(words("terminal.ask.agree"), choices, due=True)


def _add_bot(keyboard: Keyboard) -> tuple[Action, ...]:
    table = keyboard.public.table
    if table.stage is not Stage.LOBBY or len(table.members) >= MAX_PLAYERS:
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
    asked = [player for player, me in _members(keyboard) if not me.ready]
    asked = [player for player in asked if not tied or player.now.you.seat is not None]
    if not asked:
        return Question(_waiting(words, keyboard.public))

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


def _waiting(words: Words, now: Moment) -> str:
    lobby = now.table.stage is Stage.LOBBY
    people = [member for member in now.table.members if not member.bot and not member.stand_in]
    late = [member.name for member in people if not member.agreed or not (lobby or member.ready)]
    if late:
        return words("terminal.ask.waiting-for", names=words.join(late))
    return words("terminal.ask.more-players" if lobby else "terminal.ask.waiting")
