"""Players who keep count, so that a test can do a server harm and then settle the account."""

import asyncio
from contextlib import asynccontextmanager

import pesten
from pesten.client.bot import play_match
from pesten.client.links import Link
from pesten.client.remote import connect
from pesten.protocol.commands import Join, Play, Stop
from tests.server.rig import eventually, new_secret


class CountingPlayer:
    """Plays without thinking, and checks that nothing it has seen is ever taken back."""

    def __init__(self, connection):
        self.connection = connection
        self.acknowledged = 0
        self.seq = 0
        self.rounds = {}
        send = connection.send

        async def counting(command):
            await asyncio.sleep(0.02)  # leaves a server that is starting some of the processor
            refused = await send(command)
            self.acknowledged += isinstance(command, Play) and refused is None
            return refused

        connection.send = counting
        self.playing = asyncio.create_task(play_match(connection, pesten.load_bot("random"), self.see))

    def see(self, moment):
        assert moment.seq >= self.seq
        self.seq = moment.seq
        if moment.view is not None and moment.table.stage.value in ("playing", "between"):
            before, now = self.rounds.get(moment.table.round, []), list(moment.view.history)
            assert now[: len(before)] == before
            self.rounds[moment.table.round] = now


@asynccontextmanager
async def counted_play(visitor, tables=2):
    """Gives a function that waits for some play at every table. In the end, all moves must add up."""
    seated = {await visitor.new_table(start_at=3): [] for _ in range(tables)}
    for code, witnesses in seated.items():
        for name in ("Anna", "Bram", "Cas"):
            connection = await connect(Link.parse(f"{visitor.url}/t/{code}"), new_secret(), "en")
            await connection.send(Join(name))
            witnesses.append(CountingPlayer(connection))
    everyone = [witness for witnesses in seated.values() for witness in witnesses]

    async def some_play():
        goals = {witness: witness.seq + 15 for witness in everyone}
        await eventually(lambda: all(w.seq >= goal or w.playing.done() for w, goal in goals.items()))

    try:
        yield some_play
        await some_play()
        for code, witnesses in seated.items():
            await witnesses[0].connection.send(Stop())
            await asyncio.gather(*(witness.playing for witness in witnesses))
            # No acknowledged move is missing, and none was made twice.
            assert (await visitor.summary(code))["moves"] == sum(w.acknowledged for w in witnesses)
            match = pesten.read_record((await visitor.get(f"/api/tables/{code}/record"))[1])
            for number, (_, game) in enumerate(match.played, 1):
                for seat, witness in enumerate(witnesses):
                    seen = witness.rounds[number]
                    assert game.view(seat).history[: len(seen)] == seen
    finally:
        for witness in everyone:
            witness.playing.cancel()
            await witness.connection.close()
