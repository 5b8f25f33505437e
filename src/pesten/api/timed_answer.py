"""A question answered in a worker process, from which a refusal comes back as it will be sent."""

import gzip
import time
from collections.abc import Callable

from msgspec.json import encode

from pesten.api.errors import refusal, status_of
from pesten.api.rules import Question
from pesten.errors import PestenError


def timed_answer(
    work: Callable[[Question], bytes], question: Question, packed: bool
) -> tuple[int, bytes, float]:
    """The status, the body, and the processor's seconds."""
    began = time.process_time()
    try:
        status, body = 200, work(question)
    except PestenError as error:
        status, body = status_of(error), encode(refusal(error, question.words.lang))
    return status, gzip.compress(body, 6) if packed else body, time.process_time() - began
