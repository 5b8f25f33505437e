"""What the page hears of an error."""

import logging

from pesten.api.errors import Denied
from pesten.errors import PestenError
from pesten.store import StoreError

logger = logging.getLogger(__name__)


def for_page(error: Exception) -> PestenError:
    if isinstance(error, StoreError):
        return Denied(503, error.reason, **error.values)
    if isinstance(error, PestenError):
        return error
    logger.error("A request failed", exc_info=error)
    return Denied(500, "offline.fault")
