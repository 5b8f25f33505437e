"""The answers to recent commands, so that one which is sent again gets the same and does nothing more."""

from pesten.protocol.messages import Answer, Done
from pesten.table.state.match import MatchState

_KEPT_A_SENDER = 32
_SENDERS = 64


class Receipts:
    def __init__(self) -> None:
        self._answers: dict[str, dict[str, Answer]] = {}

    def find(self, key: str, command_id: str) -> Answer | None:
        answers = self._answers.get(key)
        return answers.get(command_id) if answers else None

    def keep(self, key: str, command_id: str, answer: Answer, match: MatchState) -> None:
        answers = self._answers[key] = self._answers.pop(key, {})
        answers[command_id] = answer
        if len(answers) > _KEPT_A_SENDER:
            del answers[next(iter(answers))]
        if len(self._answers) > _SENDERS:
            # A crowd of strangers must not push out a player's receipts.
            del self._answers[next(sender for sender in self._answers if match.holder(sender) is None)]

    def carried_out(self) -> list[tuple[str, str, int]]:
        return [
            (key, answer.id, answer.seq)
            for key, answers in self._answers.items()
            for answer in answers.values()
            if isinstance(answer, Done)
        ]
