import asyncio
import os

import pytest

from pesten.api.errors import Denied
from pesten.server.process.workers import Workers


async def test_jobs_run_in_another_process_and_one_too_many_is_refused():
    workers = Workers(1, niceness=0, most_jobs=2)
    try:
        *processes, refused = await asyncio.gather(
            *(workers.run(os.getpid) for _ in range(3)), return_exceptions=True
        )
        assert processes[0] == processes[1] != os.getpid()
        assert isinstance(refused, Denied)
        assert (refused.status, refused.reason) == (503, "server.busy")
        with pytest.raises(ValueError, match="seven"):
            await workers.run(int, "seven")
        assert await workers.run(os.getpid) == processes[0]
    finally:
        await workers.close()
