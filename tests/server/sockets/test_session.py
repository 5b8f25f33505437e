import asyncio
import json

import pytest

from pesten.protocol import VERSION
from pesten.protocol.http import MAX_MESSAGE_BYTES
from tests.server.rig import catch_up, new_secret, on_turn, play_on


@pytest.mark.parametrize(
    ("first", "reason"),
    [
        ("hallo", "server.hello-first"),
        ({"type": "join", "name": "Anna"}, "server.hello-first"),
        ({"type": "hello"}, "server.malformed"),
        ({"type": "hello", "version": VERSION, "secret": "short"}, "server.malformed"),
        ({"type": "hello", "version": VERSION + 1, "colour": "new in that version"}, "server.version"),
    ],
)
async def test_a_connection_that_does_not_begin_well_is_told_why_and_closed(visitor, first, reason):
    wire = await visitor.dial(await visitor.new_table())
    await wire.socket.send_json(first)
    assert (await wire.hear())["reason"] == reason
    assert await wire.hear() is None


async def test_a_missing_table_is_refused_over_the_socket_in_the_language_of_the_hello(visitor):
    wire = await visitor.dial("222222")
    await wire.say("hello", version=VERSION, lang="nl-BE")
    refused = {"type": "refused", "id": None, "reason": "server.no-table"}
    assert await wire.hear() == refused | {"text": "Er is geen tafel met deze code"}


async def test_compression_is_declined(visitor):
    assert (await visitor.hello(await visitor.new_table(), compress=15)).socket.compress == 0


async def test_bad_messages_get_a_typed_error_and_disturb_nobody(visitor):
    code, wires = await visitor.playing("Anna", "Bram")
    mover, waiter = sorted(wires, key=lambda wire: not wire.legal_moves)
    step, heard = waiter["round"]["step"], len(mover.heard)
    bad = [
        (b"", None, "server.malformed"),
        (b"\xff\xfe", None, "server.malformed"),
        (b"[" * 100_000, None, "server.malformed"),
        (b'{"type": "play", "move": "\\ud800"}', None, "server.malformed"),
        (b'{"id": ' + b"[" * 100_000, None, "server.malformed"),
        ({"type": "win", "id": "a"}, "a", "server.malformed"),
        ({"type": "play", "id": "b", "move": 7}, "b", "server.malformed"),
        ({"type": "play", "id": "c", "move": "draw", "seat": 0}, "c", "server.malformed"),
        ({"type": "leave", "id": "d" * 41}, None, "server.malformed"),
        ({"type": "setrules", "id": "e", "text": "#" * MAX_MESSAGE_BYTES}, "e", "server.too-large"),
        ({"type": "hello", "version": VERSION}, None, "server.hello-twice"),
        ({"type": "play", "id": "f", "move": "1Z", "step": step}, "f", "notation.move"),
        ({"type": "play", "id": "g", "move": "draw", "step": step}, "g", "move.not-your-turn"),
        ({"type": "standin", "id": "h", "member": 10**30}, "h", "table.no-such-member"),
    ]
    for message, command_id, reason in bad:
        await waiter.socket.send_bytes(
            message if isinstance(message, bytes) else json.dumps(message).encode()
        )
        answer = await waiter.answer()
        assert (answer["type"], answer["id"], answer["reason"]) == ("refused", command_id, reason)

    await play_on(wires)
    assert [json.loads(text)["type"] for text in mover.heard[heard:]] == ["update", "done"]
    assert (await visitor.summary(code))["moves"] == 1


async def test_an_enormous_message_closes_only_its_own_connection(visitor):
    code, wires = await visitor.playing("Anna", "Bram")
    loud = await visitor.hello(code)
    # Only the frame's header, which announces a gigabyte.
    loud.socket._writer.transport.write(b"\x81\xff" + (2**30).to_bytes(8, "big") + b"mask")
    assert await loud.hear() is None
    assert loud.close_code == 1009
    await play_on(wires, 2)


async def test_a_double_tap_on_a_seven_makes_one_move(visitor):
    # Every card is a seven here, and fits on anything.
    sevens = '[cards.any]\nwild = true\neffects = ["again"]'
    code, wires = await visitor.playing("Anna", "Bram", rules_text=sevens)
    mover = on_turn(wires)
    first, second = mover.legal_moves[:2]
    tap = {"move": first, "step": mover["round"]["step"]}
    await mover.say("play", id="tap", **tap)
    await mover.say("play", id="tap", **tap)
    await mover.say("play", id="other", **tap | {"move": second})
    done, again, other = [await mover.answer() for _ in range(3)]

    assert second in mover.legal_moves
    assert (done["type"], again, other["reason"]) == ("done", done, "table.stale")
    assert (await visitor.summary(code))["moves"] == 1


async def test_a_stale_move_gets_its_reason_and_a_fresh_view(visitor):
    _, wires = await visitor.playing("Anna", "Bram")
    step = wires[0]["round"]["step"]
    await play_on(wires)
    answer = await wires[0].ask("play", move="draw", step=step)
    fresh = json.loads(wires[0].heard[-2])
    assert answer["reason"] == "table.stale"
    assert (fresh["seq"], fresh["round"]) == (wires[1]["seq"], wires[1]["round"])


async def test_a_player_who_was_away_sees_what_one_who_stayed_sees(visitor):
    code, wires = await visitor.playing("Anna", "Bram", "Cas")
    asleep = await visitor.hello(code, wires[1].secret)
    watcher = await visitor.hello(code)
    await asleep.socket.close()
    await play_on(wires, 12)
    await catch_up([*wires, watcher])

    assert (await visitor.hello(code, wires[1].secret)).known == wires[1].known
    assert (await visitor.hello(code)).known == watcher.known


async def test_a_reload_whose_old_socket_closes_late_never_makes_the_player_absent(visitor):
    code, (anna, bram) = await visitor.playing("Anna", "Bram")
    heard = len(bram.heard)
    reloaded = await visitor.hello(code, anna.secret)
    await anna.socket.close()
    await play_on([reloaded, bram], 2)
    assert reloaded["you"] == anna["you"]
    assert '"present":false' not in "".join(bram.heard[heard:])


async def test_leaving_and_joining_again_gives_no_fresh_hand(visitor):
    code, (anna, _) = await visitor.playing("Anna", "Bram")
    await anna.do("configure", pace=10)
    await anna.do("leave")
    await anna.socket.close()
    back = await visitor.hello(code, anna.secret)
    await back.do("join", name="Anna")
    assert (back["you"], back["hand"]) == (anna["you"], anna["hand"])


async def test_the_link_a_name_or_an_id_opens_no_seat(visitor):
    code, wires = await visitor.playing("Anna", "Bram")
    mover = on_turn(wires)
    stranger = await visitor.hello(code, new_secret())
    # A wire only answers the table's pings while it reads, and a silent one would count as away.
    reading = asyncio.create_task(mover.until(lambda: False))
    answers = [
        await stranger.ask("join", name="anna"),
        await stranger.play(mover.legal_moves[0]),
        await stranger.ask("claim", member=mover["you"]["member"]),
        await stranger.ask("stop"),
        await (await visitor.hello(code)).play(mover.legal_moves[0]),
    ]
    reading.cancel()
    assert [answer["type"] for answer in answers] == ["refused"] * 5
    assert (stranger["you"]["seat"], stranger["hand"]) == (None, None)


async def test_the_host_gives_an_absent_seat_to_a_new_device_and_the_old_secret_is_void(visitor):
    code, (host, bram) = await visitor.playing("Anna", "Bram")
    await bram.socket.close()
    await host.until(lambda: not host["table"]["members"][1]["present"])
    device = await visitor.hello(code, new_secret())
    await device.do("claim", member=bram["you"]["member"])
    assert device["hand"] is None

    await host.do("grant", member=bram["you"]["member"], claim=device["you"]["claim"])
    await catch_up([host, device])
    assert device["hand"] == bram["hand"]
    assert (await visitor.hello(code, bram.secret))["hand"] is None


async def test_a_bot_stands_in_for_an_absent_player_who_takes_the_seat_back_by_returning(visitor):
    code, wires = await visitor.playing("Anna", "Bram")
    await wires[0].do("configure", pace=0)
    gone, staying = sorted(wires, key=lambda wire: not wire.legal_moves)
    seat = gone["you"]["seat"]
    await gone.socket.close()
    await staying.until(lambda: not staying["table"]["members"][seat]["present"])
    await staying.do("standin", member=gone["you"]["member"])
    await staying.until(lambda: staying["round"]["moves_made"] > 0)

    back = await visitor.hello(code, gone.secret)
    assert (back["you"]["seat"], back["table"]["members"][seat]["stand_in"]) == (seat, False)


async def test_when_the_host_leaves_someone_else_can_end_the_match(visitor):
    code, (host, bram) = await visitor.playing("Anna", "Bram")
    assert (await bram.ask("stop"))["reason"] == "table.host-only"
    await host.do("leave")
    await bram.do("stop")
    assert (await visitor.summary(code))["state"] == "finished"


async def test_a_stand_in_finishes_the_choice_of_a_player_who_leaves(visitor):
    choosing = '[cards.any]\nwild = true\neffects = [{ draw = 2, who = "chosen" }]'
    _, wires = await visitor.playing("Anna", "Bram", "Cas", rules_text=choosing)
    await wires[0].do("configure", pace=0)
    leaver = on_turn(wires)
    other = next(wire for wire in wires if wire is not leaver)
    await leaver.play(leaver.legal_moves[0])
    assert leaver.legal_moves[0].startswith("player:")
    await leaver.do("leave")
    await other.until(lambda: any(event["type"] == "Drew" for event in other["events"]))
    assert (
        next(event for event in other["events"] if event["type"] == "Chose")["seat"] == leaver["you"]["seat"]
    )


async def owing_a_knock(visitor, knock):
    rules = f'hand_size = 2\nknock = "{knock}"\n[cards.any]\nwild = true'
    code, wires = await visitor.playing("Anna", "Bram", rules_text=rules)
    await wires[0].do("configure", grace=60)
    debtor, other = sorted(wires, key=lambda wire: not wire.legal_moves)
    await debtor.play(debtor.legal_moves[0])
    await catch_up(wires)
    assert other["round"]["owing"] == [debtor["you"]["seat"]]
    return code, debtor, other


async def test_a_knock_just_before_another_players_move_does_not_make_it_stale(visitor):
    _, debtor, other = await owing_a_knock(visitor, "clock")
    await debtor.do("play", move="knock")
    assert (await other.play(other.legal_moves[0]))["type"] == "done"


async def test_hammering_the_catch_button_does_not_beat_the_grace_time(visitor):
    _, debtor, other = await owing_a_knock(visitor, "catch")
    for _ in range(20):
        assert (await other.play(f"catch:{debtor['you']['seat']}"))["reason"] == "table.too-early"
    await debtor.do("play", move="knock")
    assert len(debtor["hand"]["cards"]) == 1


async def test_a_ping_is_answered_also_for_someone_who_only_watches(visitor):
    watcher = await visitor.hello(await visitor.new_table())
    assert await watcher.ask("ping", id="there?") == {"type": "done", "id": "there?", "seq": watcher["seq"]}
