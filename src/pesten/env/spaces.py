"""The space of actions."""

from typing import Any

import numpy as np
from gymnasium.spaces import Discrete

_INT8 = np.dtype(np.int8)


class Actions(Discrete):
    """Draws from a mask what `Discrete` draws, whose checks and draw take longer than a whole step."""

    def sample(self, mask: Any = None, *others: Any, **named: Any) -> np.int64:
        if type(mask) is np.ndarray and mask.dtype is _INT8 and mask.ndim == 1 and not (others or named):
            flags = mask.tobytes()
            allowed = flags.count(1)
            if allowed and flags.count(0) + allowed == len(flags) == self.n:
                at = flags.find(1)
                if allowed > 1:
                    for _ in range(self.np_random.integers(allowed)):
                        at = flags.find(1, at + 1)
                return np.int64(at)
        return super().sample(mask, *others, **named)
