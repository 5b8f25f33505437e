"""A seat can always be got back by its owner, and never quietly by someone else."""

import asyncio

import pytest

from pesten.protocol import commands
from tests.table.rig import do, heard, member, play, refusal

TOKEN = "a-token-that-is-long-enough"
HANDS = ["9H 3S KD", "4H 5D QC", "5S 6S KS"]


async def claiming(rig, person):
    await person.close()
    tablet = await rig.arrive("Tablet")
    await do(tablet, commands.Claim(person.now.you.member))
    return tablet, commands.Grant(person.now.you.member, tablet.now.you.claim)


async def test_alone_among_bots_nobody_has_to_approve_and_the_old_device_can_undo_it(rig):
    [anna] = await rig.start("Anna", bots=["normal"])
    tablet, _ = await claiming(rig, anna)
    assert tablet.now.view == anna.now.view
    old = await rig.arrive("Anna")
    assert (old.now.you.lost_seat, old.now.view.hand) == (1, ())
    await do(old, commands.Claim(1))
    assert (old.now.view, tablet.now.view.hand) == (anna.now.view, ())
    assert await refusal(tablet, commands.Claim(1)) == "table.seat-in-use"


async def test_alone_among_bots_a_forgotten_open_tab_does_not_keep_the_seat(rig):
    await rig.position("6H", HANDS[:2], bots=1)
    await rig.wait(30)
    tablet = await rig.arrive("Tablet")
    await do(tablet, commands.Claim(1))
    assert tablet.now.me is None
    await rig.wait(91)
    assert tablet.now.me.name == "Anna"


async def test_where_the_host_is_the_one_who_asks_another_approves_and_everyone_is_told(rig):
    anna, bob, cas = await rig.position("6H", HANDS)
    tablet, grant = await claiming(rig, anna)
    assert await refusal(tablet, grant) == "table.not-seated"
    await do(bob, grant)
    assert (tablet.now.me.name, tablet.now.table.host) == ("Anna", 1)
    assert heard(cas) == heard(await rig.arrive("Anna")) == ["The seat of Anna has moved to another device."]


async def test_another_approves_once_the_host_has_not_answered_for_a_while(rig):
    _, bob, cas = await rig.position("6H", HANDS)
    tablet, grant = await claiming(rig, bob)
    assert await refusal(cas, grant) == "table.host-only"
    await rig.wait(cas.now.waiting.requests[0].patience)
    await do(cas, grant)
    assert tablet.now.me.name == "Bob"


@pytest.mark.parametrize("end", ["denied", "withdrawn", "lapses", "the owner is back"])
async def test_a_request_does_not_stay(rig, end):
    anna, bob, _ = await rig.position("6H", HANDS)
    tablet, grant = await claiming(rig, bob)
    if end == "denied":
        await do(anna, commands.Deny(2))
    elif end == "withdrawn":
        await do(tablet, commands.Withdraw())
    else:
        await (rig.wait(91) if end == "lapses" else rig.arrive("Bob"))
    assert (anna.now.waiting.requests, tablet.now.you.claim, tablet.now.me) == ([], None, None)
    assert await refusal(anna, grant) == "table.no-such-claim"


@pytest.mark.parametrize("alive", [False, True])
async def test_a_phone_that_died_silently_does_not_hold_its_seat(rig, alive):
    anna, bob, _ = await rig.position("6H", HANDS)
    (await rig.phone("Bob", instead_of=bob)).alive = alive
    asking = asyncio.create_task((await rig.arrive("Tablet")).send(commands.Claim(2)))
    for seconds in (0, 0, 0, 4):
        await asyncio.sleep(0)
        await rig.wait(seconds)
    refused = await asking
    assert (refused and refused.reason) == ("table.seat-in-use" if alive else None)
    assert member(anna, "Bob").present is alive


async def test_a_personal_link_moves_the_seat_also_from_a_device_that_is_there(rig):
    anna, bob, _ = await rig.position("6H", HANDS, locked=False)
    await do(bob, commands.SetLink(TOKEN))
    await rig.restart()
    anna, bob, tablet = [await rig.arrive(name) for name in ("Anna", "Bob", "Tablet")]
    view = bob.now.view
    assert await refusal(tablet, commands.UseLink(TOKEN + "x")) == "table.no-such-link"
    assert await refusal(anna, commands.UseLink(TOKEN)) == "table.already-seated"
    await do(tablet, commands.UseLink(TOKEN))
    assert (tablet.now.view, bob.now.view.hand) == (view, ())
    assert TOKEN.encode() not in b"".join(entry for _, entry in await rig.store.read("KEUKEN", 0))
    await do(tablet, commands.SetLink(TOKEN + "2"))
    assert await refusal(bob, commands.UseLink(TOKEN)) == "table.no-such-link"


async def test_a_removed_player_needs_the_host_to_be_let_in_and_gets_no_fresh_hand(rig):
    anna, bob, cas = await rig.position("6H", HANDS)
    hand = bob.now.view.hand
    await do(bob, commands.SetLink(TOKEN))
    await do(anna, commands.Remove(2))
    assert (bob.now.you.barred, member(anna, "Bob").claimable, member(anna, "Bob").left) == (
        True,
        False,
        True,
    )
    assert await refusal(bob, commands.UseLink(TOKEN)) == "table.no-such-link"
    await cas.close()
    assert await refusal(bob, commands.Claim(3)) == "table.barred"
    await do(bob, commands.Join("Bob"))
    assert bob.now.me is None
    grant, cas = commands.Grant(2, bob.now.you.claim), await rig.arrive("Cas")
    await rig.wait(60)
    assert await refusal(cas, grant) == "table.host-only"
    await do(anna, grant)
    await play(anna, "9H")
    assert (bob.now.view.hand, bob.now.me.stand_in) == (hand, False)
