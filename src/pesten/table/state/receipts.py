"""The answers to recent commands, so that one which is sent again gets the same and does nothing more."""

from typing import Final

from pesten.protocol.messages import Answer, Done, Refused
from pesten.table.state.match import MatchState

_KEPT_A_SENDER: Final = 32
_SENDERS: Final = 64


class Receipts:
    """A command that was carried out is kept as the number of its entry."""

    def __init__(self) -> None:
        self._answers: dict[str, dict[str, int | Refused]] = {}

    def find(self, key: str, command_id: str) -> Answer | None:
        answers = self._answers.get(key)
        answer = answers.get(command_id) if answers else None
        return Done(command_id, answer) if isinstance(answer, int) else answer

    def keep(self, key: str, command_id: str, answer: int | Refused, match: MatchState) -> None:
        answers = self._answers[key] = self._answers.pop(key, {})
        answers[command_id] = answer
        if len(answers) > _KEPT_A_SENDER:
            del answers[next(iter(answers))]
        if len(self._answers) > _SENDERS:
            # A crowd of strangers must not push out a player's receipts.
            del self._answers[next(sender for sender in self._answers if match.holder(sender) is None)]

    def carried_out(self) -> list[tuple[str, str, int]]:
        return [
            (key, command_id, answer)
            for key, answers in self._answers.items()
            for command_id, answer in answers.items()
            if isinstance(answer, int)
        ]
