"""Two servers hold one table each, the same but for cards that seat 0 may not know."""

import random
import re
from itertools import combinations

import msgspec

import pesten
from pesten.cards import parse_cards
from pesten.client.local import connect
from pesten.engine.chance import Recorded
from pesten.protocol.commands import Agree, Hello, Join
from pesten.protocol.messages import Settings
from pesten.record.replaying import deal
from pesten.store.sqlite import SqliteStore
from pesten.table.state.entries import Entry, encode_entry
from pesten.table.table import Table
from pesten.table.updates.presence import key_of
from tests.server.rig import catch_up, play_on

CODE = "HJKMNP"
RULES = pesten.load_rules("extra")
SECRETS = [f"the-secret-of-seat-{seat}-only" for seat in range(3)]
MOVES = 14


async def log_of_a_dealt_table(path):
    store = SqliteStore(path)
    table = await Table.create(store, CODE, RULES, Settings(grace=None, start_at=3), seed=1)
    for name, secret in zip(("Anna", "Bram", "Cas"), SECRETS, strict=True):
        connection = await connect(table, secret, "en")
        await connection.send(Join(name))
        await connection.send(Agree(1))
    await table.close()
    entries = [msgspec.json.decode(entry, type=Entry) for _, entry in await store.read(CODE, after=0)]
    await store.close()
    return entries


async def write_table(folder, entries, pack):
    store = SqliteStore(folder / "tables.sqlite3")
    for after, entry in enumerate(entries):
        if entry.deal:
            entry.shuffles = [" ".join(map(str, pack))]
        await store.append(CODE, after, encode_entry(entry), checkpoint=entry.deal is not None)
    await store.close()


def played(pack, dealer, script=()):
    game, _ = deal(RULES, 3, dealer, Recorded([list(pack)]))
    for seat, move in script:
        game.apply(seat, move)
    return game


def twin_of(pack, dealer):
    """Some moves, and a pack with the unseen cards mixed up as far as those moves stay legal."""
    game, script, seen = played(pack, dealer), [], set()
    for _ in range(MOVES):
        script.append((game.turn, game.legal_moves(game.turn)[0]))
        game.apply(*script[-1])
        seen |= {*game.hands[0], *game.discard}
    twin = list(pack)
    swaps = list(combinations([at for at, card in enumerate(pack) if card not in seen], 2))
    for one, other in random.Random(1).sample(swaps, 150):
        mixed = twin.copy()
        mixed[one], mixed[other] = mixed[other], mixed[one]
        try:
            played(mixed, dealer, script)
        except pesten.IllegalMove:
            continue
        twin = mixed
    other = played(twin, dealer, script)
    assert all(set(game.hands[seat]) != set(other.hands[seat]) for seat in (1, 2))
    assert game.stock != other.stock
    return script, twin, next(card for card in game.hands[1] if card not in other.hands[1])


async def overheard(visitor, script, probe):
    """Every byte for seat 0, a spectator and anyone with the code, and apart from that seat 1's."""
    wires = [await visitor.hello(CODE, secret) for secret in SECRETS]
    watcher = await visitor.hello(CODE)
    fetched = []
    for number, (seat, move) in enumerate(script):
        await wires[0].play(str(probe), id=f"probe {number}")
        await wires[0].ask("play", move="draw", step=0, id=f"stale {number}")
        assert (await wires[seat].play(str(move), id=f"move {number}"))["type"] == "done"
        await catch_up([*wires, watcher])
        fetched += [await visitor.summary(CODE), await visitor.get(f"/api/tables/{CODE}/record")]
    later = [await visitor.hello(CODE, secret) for secret in (SECRETS[0], None)]
    return [wire.heard for wire in (wires[0], watcher, *later)] + fetched, wires[1].heard


def untimed(heard):
    return re.sub(r"""patience["']: ?[\d.]+""", "", str(heard))


async def test_no_byte_for_a_seat_or_a_spectator_depends_on_hidden_cards(own_server, tmp_path):
    entries = await log_of_a_dealt_table(tmp_path / "model.sqlite3")
    pack = parse_cards(entries[-1].shuffles[0])
    script, twin, probe = twin_of(pack, entries[-1].deal.dealer)
    results = []
    for folder, cards in (("one", pack), ("other", twin)):
        await write_table(tmp_path / folder, entries, cards)
        _, visitor = await own_server(folder=folder)
        results.append(await overheard(visitor, script, probe))

    (known, private), (twin_known, twin_private) = results
    assert untimed(known) == untimed(twin_known)
    assert private != twin_private


async def test_a_secret_is_in_no_message_page_log_or_file(server, visitor):
    code, wires = await visitor.playing("Anna", "Bram")
    watcher = await visitor.hello(code)
    await play_on(wires, 5)
    await catch_up([*wires, watcher])
    await wires[0].ask("hello", version=1, secret=wires[0].secret)

    texts = [text for wire in (*wires, watcher) for text in wire.heard]
    for path in (f"/t/{code}", f"/api/tables/{code}", f"/api/tables/{code}/record"):
        texts.append(str(await visitor.get(path)))
    files = b"".join(path.read_bytes() for path in server.folder.iterdir())
    assert code.encode() in files
    for wire in wires:
        key = key_of(Hello(1, wire.secret))
        assert wire.secret.encode() not in files
        assert key.encode() in files
        assert not any(wire.secret in text or key in text for text in texts)
