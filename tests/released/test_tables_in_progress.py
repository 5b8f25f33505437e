"""Tables that the first release's own server left in the middle of things."""

import pytest

import pesten
from tests.server.rig import Server, catch_up, play_on, visiting

SUDDEN = 'extends = "standaard"\nhand_size = 1\nscore = "{}"\n[cards.any]\nwild = true'


@pytest.fixture
async def upgrade(first_release, tmp_path):
    """Gives a visitor of the first release, and a function that swaps in today's server."""
    today = Server(tmp_path / "server")

    async def swap(code, wires):
        old.stop()
        today.port = old.port
        today.start()
        back = [await visitor.hello(code, wire.secret) for wire in wires]
        for wire in back:
            await wire.settle()
        return back

    with Server(tmp_path / "server", variables=first_release.variables) as old:
        async with visiting(old.url) as visitor:
            try:
                yield visitor, swap
            finally:
                if today.port:
                    today.kill()
    assert today.log.read_text() == ""


async def win_and_stay(wires):
    wire = next(wire for wire in wires if wire.legal_moves)
    await wire.do("play", move=wire.legal_moves[0] + "!", step=wire["round"]["step"])
    await catch_up(wires)


def score(wire):
    return {member["name"]: (member["wins"], member["points"]) for member in wire["table"]["members"]}


async def test_changed_rules_that_not_all_had_agreed_to_open_as_a_proposal(upgrade):
    visitor, swap = upgrade
    code, wires = await visitor.playing("Anna", "Bob", "Cas", rules_text=SUDDEN.format("rounds"))
    await play_on(wires, 2)
    await win_and_stay(wires)
    await wires[0].do("setrules", preset="dubbel")
    await wires[0].do("agree", rules_number=2)
    before = score(wires[0])

    anna, bob, _ = wires = await swap(code, wires)
    assert (score(bob), bob["table"]["rules_number"]) == (before, 2)
    assert bob["table"]["proposal"] == {"by": 1, "yes": [1], "new_match": True}
    await bob.do("decline", rules_number=2)
    for wire in wires:
        await wire.do("ready", round=3)
    await catch_up(wires)
    assert (anna["round"]["counts"], anna["table"]["round"], score(anna)) == ([1, 1, 1], 4, before)


async def test_matches_that_a_rematch_wiped_are_in_the_book(upgrade):
    visitor, swap = upgrade
    code, wires = await visitor.playing("Anna", "Bob", rules_text=SUDDEN.format("penalty points"), rounds=1)
    winners = []
    for _ in range(3):
        await win_and_stay(wires)
        winners.append(wires[0]["table"]["winners"])
        for wire in wires:
            await wire.do("rematch")
        await catch_up(wires)

    wires = await swap(code, wires)
    await win_and_stay(wires)
    winners.append(wires[0]["table"]["winners"])
    _, book = await visitor.get(f"/api/tables/{code}/history")
    assert [match["winners"] for match in book["matches"]] == winners
    assert all(match["date"] for match in book["matches"])
    assert [total["matches_won"] for total in book["totals"]] == [4, 0]
    assert (
        pesten.read_record((await visitor.get(f"/api/tables/{code}/record?match=2&round=1"))[1]).winners
        == winners[1]
    )


async def test_in_mid_round_the_score_goes_to_the_players_and_agrees_with_the_record(upgrade):
    visitor, swap = upgrade
    code, wires = await visitor.playing("Anna", "Bob", "Cas", rules_text=SUDDEN.format("penalty points"))
    await play_on(wires, 2)
    await win_and_stay(wires)
    await wires[0].do("remove", member=3)
    wires[2] = await visitor.join(code, "Cas")
    await wires[2].do("agree", rules_number=1)
    for wire in wires[:2]:
        await wire.do("ready", round=3)
    await catch_up(wires)
    before = score(wires[0])

    wires = await swap(code, wires)
    assert score(wires[0]) == before | {"Cas": (0, 0)}
    await win_and_stay(wires)
    match = pesten.read_record((await visitor.get(f"/api/tables/{code}/record"))[1])
    lines = wires[0]["table"]["standings"]["lines"]
    assert match.score.tally(match.rules, match.players) == {line["name"]: line["score"] for line in lines}
    assert sorted(match.winners) == sorted(wires[0]["table"]["winners"])
