"""All that one device can do, with the host stopped."""

import asyncio

import pytest
from playwright.sync_api import expect

from pesten import read_record
from pesten.protocol import commands
from pesten.protocol.messages import Stage, Update
from pesten.store.sqlite import SqliteStore
from tests.web.editing import Editor
from tests.web.offline.static_site import (
    FIRST_SEAT,
    backup_of,
    dealt_table,
    in_thread,
    open_game,
    restore,
    saved,
)
from tests.web.tables import ONE_CARD_EACH, button, cards_of, hand, play
from tests.web.test_passing import NOTE_HANDS, add_player, take

pytestmark = pytest.mark.slow

# So that `hard` finishes each search on a busy machine too, where its deadline would change its move.
SLOW_THE_CLOCK = """() => {
    const [now, start] = [performance.now.bind(performance), performance.now()];
    performance.now = () => start + (now() - start) / 200;
}"""
# Through the page's own line to its table, since the screens would take minutes over a match.
PLAY_FIRST_MOVES = """async (secret) => {
    const { backend } = await import(document.querySelector("script").src.replace("app.js", "api.js"));
    let [stage, asked] = [];
    await new Promise((finished, failed) => {
        setTimeout(() => failed(new Error(`The match is stuck at ${stage}`)), 240_000);
        const line = backend.connect("SEEDED", { secret }, { update({ table, round, hand }) {
            stage = table?.stage ?? stage;
            if (stage === "finished") finished();
            else if (stage === "tied") line.send({ type: "stop" });
            else if (stage === "between") table && line.send({ type: "ready", round: table.round });
            else if (hand.legal_moves && asked !== round.step) {
                asked = round.step;
                line.send({ type: "play", move: `${hand.legal_moves[0]}`, step: asked });
            }
        } });
    });
    return (await backend.request("/api/tables/SEEDED/record")).text;
}"""


def test_one_tap_deals_a_hint_comes_and_nothing_of_a_server_is_offered(phone, assert_accessible):
    phone.goto("./")
    expect(phone.get_by_text("op een computer in huis")).to_be_visible()
    expect(phone.get_by_label("Heb je een tafelcode?")).to_have_count(0)
    assert_accessible(phone)
    button(phone, "Speel tegen de computer").click()
    expect(hand(phone)).to_have_count(8)
    button(phone, "Geef me een hint").click()
    expect(phone.locator(".advised, .stock.must").first).to_be_visible()
    button(phone, "Menu").click()
    expect(phone.get_by_role("dialog").get_by_role("link")).to_have_text(["Beginscherm"])
    button(phone, "Spelers en tafel").click()
    expect(phone.get_by_text("3 aan tafel")).to_be_visible()
    expect(phone.locator(".invitation")).to_have_count(0)


def test_a_match_ends_with_a_record_that_the_library_reads(phone, tmp_path):
    play(open_game(phone, backup_of(tmp_path, ONE_CARD_EACH, rounds=1)))
    assert read_record(saved(phone, "Bewaar het verslag")).winners == ["Fleur"]


def test_the_same_seed_gives_the_same_match_as_at_a_server(phone, tmp_path):
    setup = ('extends = "populair"\nhand_size = 4\nknock = "off"', ("easy", "normal", "hard"), 7)

    async def at_a_server():
        store = SqliteStore(tmp_path / "server.sqlite3")
        table, _ = await dealt_table(store, *setup, rounds=2)
        updates = asyncio.Queue()
        guest = await table.attach(commands.Hello(1, FIRST_SEAT), updates.put_nowait)
        while (info := table.summary().table).stage is not Stage.FINISHED:
            if info.stage is Stage.BETWEEN:
                await table.handle(guest, commands.Ready(info.round))
            elif info.stage is Stage.TIED:
                await table.handle(guest, commands.Stop())
            else:
                update = await asyncio.wait_for(updates.get(), 60)
                if isinstance(update, Update) and update.hand.legal_moves:
                    await table.handle(guest, commands.Play(update.hand.legal_moves[0], update.round.step))
        record = await table.record()
        await table.close()
        await store.close()
        return record

    phone.goto("./")
    restore(phone, backup_of(tmp_path, *setup, rounds=2))
    [python] = phone.workers
    python.evaluate(SLOW_THE_CLOCK)
    assert phone.evaluate(PLAY_FIRST_MOVES, FIRST_SEAT) == in_thread(at_a_server())


def test_the_editor_opens_a_file_checks_the_fun_and_shares_a_link_that_plays(phone):
    editor = Editor(phone, "rules.html")
    editor.show_sheet()
    for encoding in ("cp1252", "utf-16"):
        with phone.expect_file_chooser() as chooser:
            editor.button("Open een bestand").last.click()
        content = f'name = "Oma é {encoding}"\nhand_size = 3'.encode(encoding)
        chooser.value.set_files({"name": "oma.toml", "mimeType": "text/plain", "buffer": content})
        expect(editor.root.locator("input.field").first).to_have_value(f"Oma é {encoding}")
    editor.settle()
    check = editor.root.locator("fun-check")
    check.get_by_role("button").click()
    expect(check.get_by_role("listitem").first).to_contain_text("Een ronde duurt")
    editor.button("Deel").click()
    link = editor.field("Link naar deze regels").input_value()

    receiver = Editor(phone.context.new_page(), link)
    expect(receiver.show_sheet()).to_contain_text("drie kaarten")
    receiver.button("Speel met deze regels").click()
    expect(receiver.page.get_by_role("heading", name="Oma é utf-16")).to_be_visible()


def test_a_family_passes_the_phone_round_also_after_a_reload(phone, assert_accessible):
    phone.add_init_script(NOTE_HANDS)
    phone.goto("./")
    button(phone, "Speel samen op dit apparaat").click()
    phone.get_by_label("Hoe heet je?").fill("Opa")
    phone.keyboard.press("Enter")
    for name in ("Zoë", "Daan"):
        add_player(phone, name)
        expect(phone.get_by_text(f"en {name}. Eén tik telt voor allemaal")).to_be_visible()
    button(phone, "Bot erbij").click()
    expect(phone.get_by_text("4 aan tafel")).to_be_visible()
    assert_accessible(phone)
    button(phone, "Akkoord, ik doe mee").click()
    take(phone, "Zoë")
    cards = cards_of(phone)
    phone.reload()
    expect(button(phone, "Ik ben Zoë")).to_be_visible()
    assert phone.evaluate("[...hands]") == []
    take(phone, "Zoë")
    assert cards_of(phone) == cards


def test_a_game_that_is_not_here_says_so(phone):
    phone.goto("./?t=ABCDEF")
    expect(phone.get_by_role("heading", name="Dit spel staat niet op dit apparaat")).to_be_visible()
    phone.get_by_role("link").click()
    expect(button(phone, "Speel tegen de computer")).to_be_visible()
