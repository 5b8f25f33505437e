"""One table on two servers, with a clock that the test turns. tests/hosting does it with real ones."""

from pesten.client.local import connect
from pesten.table.table import Table
from tests.table.rig import Rig


class Site:
    """A store on one of the two servers. Signals wait until `Street.pass_on`."""

    def __init__(self, store):
        self._store, self.pubsub = store, self
        self.notes, self.table = [], None

    def __getattr__(self, name):
        return getattr(self._store, name)

    def say(self, code, note):
        assert len(note) < 7000
        self.notes.append(note)


class Street(Rig):
    """Anna plays on the near server, and Bob on the far one."""

    def __init__(self, store):
        super().__init__(Site(store))
        self.near, self.far = self.store, Site(store)

    async def spread(self, bob, runner=None):
        self.near.table = self.table
        self.far.table = await Table.load(self.far, "KEUKEN", self.clock, runner)
        await bob.close()
        return await self.arrive_far("Bob")

    async def arrive_far(self, name):
        person = await connect(self.far.table, f"{name}-has-a-long-enough-secret", "en")
        await self.pass_on()
        return person

    async def pass_on(self):
        for _ in range(2):  # a note may ask for one back
            for site, other in ((self.near, self.far), (self.far, self.near)):
                await site.table.settled()
                await other.table.catch_up()
                while site.notes:
                    other.table.hear("the other", site.notes.pop(0))

    async def wait(self, seconds):
        until = self.clock.time + seconds
        await self.pass_on()
        while self.clock.ring_next(until):
            await self.pass_on()
        self.clock.time = until

    async def kill_far(self):
        await self.far.table.close()
        self.far.notes.clear()
