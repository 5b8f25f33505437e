"""The process that answers "is it still fun?": a question a line on its input, and answers on its output.

It sends a verdict several times as the sample grows, so the asker always has one at its own deadline.
An empty line ends the answers to one question.
"""

import json
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from pesten.engine.turn.dealing import check_players
from pesten.errors import PestenError
from pesten.lab.fun_check.sample import Samples
from pesten.lab.fun_check.verdict import verdict
from pesten.language.catalogue import Words
from pesten.rulefile import restore_rules

_REPORT_EVERY = 0.2  # seconds


def answers(
    text: str, players: int, lang: str, until: float, now: Callable[[], float] = time.time
) -> Iterator[dict[str, Any]]:
    """Each is a verdict, or else a refusal's `reason` and `text`."""
    try:
        samples = _samples(text, players)
    except PestenError as error:
        yield {"reason": error.reason, "text": error.explain(lang)}
        return
    while True:
        yield asdict(verdict(Words(lang), samples))
        if samples.complete or now() >= until:
            return
        pause = min(now() + _REPORT_EVERY, until)
        while not samples.complete and now() < pause:
            samples.advance()


@lru_cache(maxsize=8)  # asking again goes on where the last answer stopped
def _samples(text: str, players: int) -> Samples:
    rules = restore_rules(text)
    check_players(rules, players)
    return Samples(rules, players)


def main() -> None:
    for line in sys.stdin:
        for answer in answers(**json.loads(line)):
            print(json.dumps(answer), flush=True)
        print(flush=True)


if __name__ == "__main__":
    try:
        main()
    except BrokenPipeError:  # the server is gone
        sys.stdout = None
