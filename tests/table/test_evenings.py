"""Whole evenings at a real table, in which anyone may do anything. `PESTEN_THOROUGH` plays more of them."""

import random
from collections import Counter

import pytest

import pesten
from pesten.protocol import commands
from pesten.protocol.messages import Missing, Stage, Why
from pesten.rules.ruleset import Scoring
from tests.conftest import THOROUGH

NAMES = ["Anna", "Bob", "Cas", "Dirk"]
DEVICES = [f"Device{number}" for number in range(6)]
RULES = [
    f'extends = "standaard"\nhand_size = {cards}\nscore = "{score.value}"\n[cards.any]\nwild = true'
    for cards in (1, 2)
    for score in Scoring
]


class MemoryStore:
    """So many steps would spend their time waiting for the disk."""

    pubsub = None

    def __init__(self):
        self.entries, self.checkpoint, self.book = [], 0, {}

    async def append(self, code, after, entry, checkpoint=False):
        assert after == len(self.entries)
        self.checkpoint = after if checkpoint else self.checkpoint
        self.entries.append((after + 1, entry))

    async def read(self, code, after=None, until=None):
        return self.entries[self.checkpoint if after is None else after : until]

    async def write_book(self, code, lines):
        self.book |= {line[:2]: line for line in lines}

    async def read_book(self, code, first, last):
        return sorted(line for line in self.book.values() if first <= line[0] <= last)


class Evening:
    """Keeps its own account of who said yes to what, who holds which seat, and who scored."""

    def __init__(self, rig, seed):
        self.rig, self.chance = rig, random.Random(seed)
        self.devices = {}
        self.accepted = set()  # (member, rules)
        self.holders = {}  # member: device
        self.links = {}
        self.rounds = []  # of this match: (members, winner, points)
        self.seen = Counter()

    async def begin(self):
        await self.rig.lay(pesten.parse_rules(RULES[0]), rounds=self.chance.choice([None, 3, 6]), pace=0.5)
        self.screen = await self.rig.arrive("Screen")
        self.last = self.screen.now

    async def send(self, device, command):
        person, before = self.devices[device], self.devices[device].now
        refused = await person.send(command)
        self.seen[type(command).__name__] += refused is None
        if refused is None and isinstance(command, commands.Agree):
            self.accepted.add((before.you.member, before.offered))
        if refused is None and isinstance(command, commands.SetRules):
            self.accepted.add((before.you.member, pesten.parse_rules(command.text)))
        if refused is None and isinstance(command, commands.SetLink):
            self.links[command.token] = before.you.member
        self.check()
        await self.check_seats()

    async def step(self):
        chance, device = self.chance, self.chance.choice(DEVICES)
        roll, person = chance.random(), self.devices.get(device)
        if roll < 0.01:
            await self.rig.restart(down_for=chance.choice([0, 600]))
            self.devices, self.screen = {}, await self.rig.arrive("Screen")
            assert self.screen.now.table.standings == self.last.table.standings
            assert self.screen.now.proposed == self.last.proposed
        elif roll < 0.12:
            await self.rig.wait(chance.choice([1, 3, 31, 100]))
        elif person is None:
            self.devices[device] = await self.rig.arrive(device)
        elif roll < 0.17:
            await self.devices.pop(device).close()
        else:
            usual = self.usual(person.now) if roll < 0.65 else None
            await self.send(device, usual or self.anything(person.now))
            return
        self.check()
        await self.check_seats()

    def usual(self, now):
        """What the table asks of them."""
        if now.me is None:
            return commands.Join(self.chance.choice(NAMES))
        if now.awaited_for is Why.MOVE:
            return commands.Play(f"{self.chance.choice(now.view.legal_moves)}!", now.step)
        if now.awaited_for in (Why.AGREE, Why.ANSWER) or not now.me.agreed:
            return commands.Agree(now.table.rules_number)
        between = {
            Why.READY: commands.Ready(now.table.round),
            Why.ONE_MORE: commands.OneMore(now.table.round, True),
        }
        return between.get(now.awaited_for)

    def anything(self, now):
        chance = self.chance
        someone = chance.choice([member.id for member in now.table.members] or [1])
        token = f"a-token-that-is-long-enough-{chance.randrange(3)}"
        if now.me is None:
            return chance.choice(
                [commands.Claim(someone)] * 3 + [commands.UseLink(token), commands.Withdraw()]
            )
        options = [commands.SetRules(text=chance.choice(RULES)), commands.Decline(now.table.rules_number)] * 3
        options += [commands.StandIn(someone)] * 3 + [commands.Rematch()] * 3
        options += [commands.Leave(), commands.Return(), commands.Remove(someone), commands.HandOver(someone)]
        options += [commands.AddBot("longest-suit"), commands.OneMore(now.table.round, False)]
        options += [commands.Stop()] * (chance.random() < 0.3) + [commands.SetLink(token)] * (
            token not in self.links
        )
        for request in now.waiting.requests:
            options += [commands.Grant(request.member, request.claim)] * 8 + [commands.Deny(request.member)]
        return chance.choice(options)

    def check(self):
        self.announced = []
        for now in self.screen.waiting():
            self.announced += now.announced
            self.check_moment(self.last, now)
            self.last = now
        for person in self.devices.values():
            person.waiting()
            assert person.now.table == self.last.table

    def check_moment(self, before, now):
        table, people = now.table, [member for member in now.table.members if member.bot is None]
        if table.stage is Stage.PLAYING:
            assert now.proposed is None
            assert all((one.id, now.rules) in self.accepted for one in people if one.id in table.seated)
        if now.rules != before.rules:
            assert all((one.id, now.rules) in self.accepted for one in people if not one.stand_in)
        if table.host != before.table.host and before.table.host and table.host:
            assert any("is the host now" in line for line in now.announced)

        if table.standings.rounds < len(self.rounds):
            assert table.stage is Stage.LOBBY or now.rules.score is not before.rules.score
            self.rounds = []
        elif table.standings.rounds > len(self.rounds):
            winner = table.seated[table.result.places[0]]
            self.rounds.append((dict(zip(table.seated, table.result.points, strict=True)), winner))
        elif self.rounds:
            assert table.standings.counting is before.table.standings.counting
        scores = {line.member: line.score for line in table.standings.lines if line.place}
        assert scores == {member: self.score_of(member, table.standings.counting) for member in scores}
        if table.stage is not Stage.FINISHED:
            assert set(scores) <= {member.id for member in table.members if not member.left}
        best = (min if table.standings.counting is Scoring.PENALTY_POINTS else max)(
            scores.values(), default=0
        )
        assert set(table.standings.winners) in (
            set(),
            {member for member in scores if scores[member] == best},
        )

    def score_of(self, member, counting):
        if counting is Scoring.ROUNDS:
            return sum(winner == member for _, winner in self.rounds)
        lowest_wins = counting is Scoring.PENALTY_POINTS
        return sum(points.get(member, max(points.values()) * lowest_wins) for points, _ in self.rounds)

    async def check_seats(self):
        """A seat has one device, and only moves with everyone told."""
        for device, person in self.devices.items():
            member = person.now.you.member
            if member is not None and self.holders.setdefault(member, device) != device:
                if not any("has moved to another device" in line for line in self.announced):
                    assert any("has moved" in line for line in (await self.rig.arrive("Late")).now.announced)
                self.holders[member] = device
        seated = [person.now.you.member for person in self.devices.values() if person.now.me]
        assert len(seated) == len(set(seated))

    async def check_record(self):
        table = self.last.table
        if table.stage is Stage.LOBBY or all(line.left for line in table.standings.lines):
            return
        match = pesten.read_record(await self.rig.table.record())
        assert sorted(match.winners) == sorted(table.winners)
        scores = {line.name: line.score for line in table.standings.lines if line.place}
        assert match.score.tally(match.rules, match.players) == scores

    async def finish(self):
        """One person wants to play, and all the others are away or do nothing at all."""
        seated = [device for device, person in self.devices.items() if person.now.me]
        if not seated:
            return
        device = self.chance.choice(seated)
        person, rounds = self.devices[device], None
        for _ in range(400):
            now = person.now
            if now.me is None:  # a request for this seat was not objected to
                return
            if rounds is None and now.table.stage is Stage.PLAYING and now.you.seat is not None:
                rounds = now.table.standings.rounds
            if now.table.stage is Stage.FINISHED and rounds is not None:
                self.seen["finished"] += 1
                return
            command = self.next_word(now, played=rounds is not None and now.table.standings.rounds > rounds)
            if command is None or self.chance.random() < 0.2:
                await self.rig.wait(31 if command is None else 1)
                self.check()
                await self.check_seats()
            else:
                await self.send(device, command)
        pytest.fail(f"the table is blocked: {now.table} {now.waiting}")

    def next_word(self, now, played):
        host = now.member(now.table.host)
        if now.me.stand_in or now.me.claim:
            return commands.Return()
        if now.table.stage is Stage.FINISHED:
            return commands.Rematch()
        wants_role = played or now.waiting.missing is Missing.PLAYERS
        if wants_role and host is now.me:
            return commands.Stop() if played else commands.AddBot("longest-suit")
        if wants_role and host is not None and host.stand_in:
            return commands.StandIn(host.id)
        idle = [
            one.member for one in now.waiting.awaited if one.member != now.me.id and one.patience is not None
        ]
        return self.usual(now) or (commands.StandIn(idle[0]) if idle and self.chance.random() < 0.5 else None)


@pytest.mark.slow
@pytest.mark.parametrize("batch", range(round(3 * float(THOROUGH or 1))))
async def test_the_promises_hold_all_evening_and_one_person_can_still_finish_a_match(rig, batch):
    seen = Counter()
    for seed in range(batch * 8, batch * 8 + 8):
        rig.store = MemoryStore()
        evening = Evening(rig, seed)
        await evening.begin()
        for step in range(250):
            await evening.step()
            if step % 25 == 24:
                await evening.check_record()
        await evening.finish()
        await evening.check_record()
        await rig.close()
        seen += evening.seen
    assert {"finished", "Decline", "Grant", "Remove", "Leave", "StandIn", "SetRules", "Play"} <= set(seen)
