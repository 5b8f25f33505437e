import asyncio
import csv
import io
from datetime import timedelta

import pytest

import pesten
from pesten.language.catalogue import Words
from pesten.protocol import commands
from pesten.protocol.messages import Stage
from pesten.store import StoreError
from pesten.table.book import totals
from pesten.table.book.history import MATCHES_AT_ONCE, Keeping, history
from pesten.table.book.spreadsheet import spreadsheet
from pesten.table.refusal import Refusal
from tests.table.rig import CHRISTMAS, agree, do, member, play, ready, refusal

# Whoever is on turn wins, and then deals, so the seats win in turn.
QUICK = "name = 'Snel'\nhand_size = 1\nknock = 'off'\n[cards.any]\nwild = true\n"
WINNER_AGAIN = "next_dealer = 'same'\n" + QUICK


async def book(rig, before=None):
    return await history(rig.table.book, rig.table.name, Keeping(90, 730), Words("en"), before)


async def start(rig, *names, rules=QUICK, **settings):
    return await rig.start(*names, rules=pesten.parse_rules(rules), **{"oldest": len(names)} | settings)


async def play_match(rig, *people):
    while people[0].now.table.stage is not Stage.FINISHED:
        assert people[0].now.table.stage is Stage.PLAYING
        await rig.finish_round(*people)
        if people[0].now.table.stage is Stage.BETWEEN:
            await ready(*people)


async def rematch(*people):
    for person in people:
        await do(person, commands.Rematch())


def counted(found):
    return [(one.name, one.matches_won, one.matches, one.rounds_won, one.rounds) for one in found.totals]


async def test_a_rematch_keeps_the_match_before_with_its_date_rules_and_rounds(rig):
    people = await start(rig, "Anna", "Bob", rounds=3)
    await play_match(rig, *people)
    await rig.wait(24 * 3600)
    await rematch(*people)
    await rig.finish_round(*people)

    found = await book(rig)
    [first], current = found.matches, found.current
    assert (first.number, first.date, first.rules, first.winners) == (1, CHRISTMAS, ["Snel"], ["Anna"])
    assert [(one.winners, one.cards) for one in first.rounds] == [
        (["Anna"], [0, 1]),
        (["Bob"], [1, 0]),
        (["Anna"], [0, 1]),
    ]
    assert [(line.name, line.score) for line in first.standings] == [("Anna", 2), ("Bob", 1)]
    assert (current.number, current.date, current.winners) == (2, CHRISTMAS + timedelta(days=1), [])
    assert counted(found) == [("Anna", 1, 1, 3, 4), ("Bob", 0, 1, 1, 4)]


async def test_a_round_under_way_and_a_match_without_rounds_are_not_in_it(rig):
    anna, bob = await start(rig, "Anna", "Bob")
    for asked in [(1, 1), (2, None), (1, 0)]:
        with pytest.raises(Refusal):
            await rig.table.record(*asked)
    await do(anna, commands.Stop())
    await rematch(anna, bob)
    found = await book(rig)
    assert (found.matches, found.current, found.totals, found.facts) == ([], None, [], [])
    assert pesten.read_record(await rig.table.record(1)).played == []


async def test_each_round_has_a_record_of_its_own(rig):
    people = await rig.start("Anna", "Bob", rounds=3)
    await play_match(rig, *people)
    whole = pesten.read_record(await rig.table.record(1)).played
    for number, (names, game) in enumerate(whole, 1):
        [(own_names, own)] = pesten.read_record(await rig.table.record(1, number)).played
        assert (own_names, own.moves, own.shuffles) == (names, game.moves, game.shuffles)


async def test_totals_wait_for_someone_who_leaves_and_sits_down_again(rig):
    anna, bob = await start(rig, "Anna", "Bob", rounds=1)
    await play_match(rig, anna, bob)
    await do(anna, commands.Leave())
    anna = await rig.arrive("new phone")
    await do(anna, commands.Join("anna"))
    await do(bob, commands.Configure(oldest=member(bob, "Bob").id))
    await rematch(bob)
    await agree(anna)
    await play_match(rig, anna, bob)
    assert counted(await book(rig)) == [("Anna", 2, 2, 2, 2), ("Bob", 0, 2, 0, 2)]


async def test_a_person_does_not_get_the_totals_of_a_bot_that_was_removed_in_mid_round(rig):
    anna, bob = await rig.start(
        "Anna", "Bob", bots=["normal"], rules=pesten.parse_rules(QUICK), oldest=3, rounds=1
    )
    await do(anna, commands.Remove(member(anna, "Tulp").id))
    await play_match(rig, anna, bob)
    await rematch(anna)
    [tulp] = await rig.seat("Tulp")
    await agree(bob, tulp)
    await play_match(rig, anna, bob, tulp)
    found = await book(rig)
    assert sorted((one.bot, one.rounds) for one in found.totals if one.name == "Tulp") == [
        (False, 1),
        (True, 1),
    ]
    assert [(line.name, line.left) for line in found.matches[0].standings][-1] == ("Tulp", True)


async def test_someone_who_is_removed_and_sits_down_again_has_played_one_match(rig):
    anna, bob = await start(rig, "Anna", "Bob", rules=WINNER_AGAIN, rounds=2)
    await rig.finish_round(anna, bob)
    await do(anna, commands.Remove(member(anna, "Bob").id))
    bob = await rig.arrive("another phone")
    await do(bob, commands.Join("Bob"))
    await agree(bob)
    await ready(anna)
    await rig.finish_round(anna, bob)
    await anna.send(commands.Stop())
    assert [(one.matches, one.rounds) for one in (await book(rig)).totals] == [(1, 2), (1, 2)]


async def test_rules_that_count_another_way_close_the_match(rig):
    anna, bob = await start(rig, "Anna", "Bob")
    await rig.finish_round(anna, bob)
    await do(anna, commands.SetRules(text="score = 'penalty points'\n" + QUICK.replace("Snel", "Straf")))
    await agree(bob)
    await ready(anna, bob)
    await rig.finish_round(anna, bob)
    found = await book(rig)
    assert [(one.rules, one.winners) for one in found.matches] == [(["Snel"], ["Anna"])]
    assert (found.current.rules, found.current.counting.value) == (["Straf"], "penalty points")
    assert [len(pesten.read_record(await rig.table.record(number)).played) for number in (1, 2)] == [1, 1]


async def test_the_facts_tell_who_pestered_whom_and_who_forgot_to_knock(rig):
    anna, bob = await rig.position("5H", ["2H 2S 9S", "5C 6C 8C"], "3D 4D 6D 8D 9D 3C 4C", grace=2)
    await play(anna, "2H")
    await play(bob, "draw")
    await play(anna, "2S")
    await rig.wait(20)
    await rig.finish_round(anna, bob)
    [(_, game)] = pesten.read_record(await rig.table.record()).played
    drawn = [
        event for event in game.events if type(event).__name__ == "Drew" and event.cause.value == "effect"
    ]
    found = await book(rig)
    of = {total.name: total for total in found.totals}
    assert of["Anna"].pestered["Bob"] == sum(event.count for event in drawn if event.seat == 1) >= 4
    assert (of["Anna"].knocks_forgotten, of["Bob"].knocks_forgotten) == (1, 0)
    assert found.facts[-1].text == "Anna forgot to knock once."


async def test_a_streak_goes_on_over_matches_and_ties_are_all_named(rig):
    people = await start(rig, "Anna", "Bob", rules=WINNER_AGAIN, rounds=2)
    await play_match(rig, *people)
    await rematch(*people)
    await play_match(rig, *people)
    assert [fact.text for fact in (await book(rig)).facts] == ["Anna won 4 rounds in a row."]
    await do(people[0], commands.Configure(oldest=1, rounds=4))
    await rematch(*people)
    await play_match(rig, *people)
    assert [fact.text for fact in (await book(rig)).facts] == ["Anna and Bob each won 4 rounds in a row."]


async def test_it_opens_without_reading_the_log_and_gives_older_matches_on_request(rig, monkeypatch):
    people = await start(rig, "Anna", "Bob", rounds=1)
    for _ in range(MATCHES_AT_ONCE + 3):
        await play_match(rig, *people)
        await rematch(*people)
    await rig.restart()
    monkeypatch.setattr(rig.store, "read", None)
    latest = await book(rig)
    older = await book(rig, latest.earlier)
    assert [match.number for match in older.matches + latest.matches] == list(range(1, MATCHES_AT_ONCE + 4))
    assert (len(latest.matches), older.earlier, older.totals) == (MATCHES_AT_ONCE, None, latest.totals)


@pytest.mark.parametrize("failing", [range(100), range(2, 3), range(4, 100)])
async def test_a_book_that_missed_writes_catches_up_to_the_same(rig, monkeypatch, failing):
    write, writes = rig.store.write_book, iter(range(100))

    async def unreliable(*arguments):
        if next(writes) in failing:
            raise StoreError("store.table-gone")
        await write(*arguments)

    monkeypatch.setattr(rig.store, "write_book", unreliable)
    people = await rig.start("Anna", "Bob", rounds=3)
    for _ in range(2):
        await play_match(rig, *people)
        await rematch(*people)
    await rig.table.settled()
    monkeypatch.undo()
    one, two = await asyncio.gather(book(rig), book(rig))
    records = [pesten.read_record(await rig.table.record(number)) for number in (1, 2)]
    assert one == two
    assert [match.winners for match in one.matches] == [record.winners for record in records]
    assert {total.name: total.rounds_won for total in one.totals} == {
        name: sum(record.score.wins[name] for record in records) for name in ("Anna", "Bob")
    }


async def test_whoever_played_least_makes_room(rig, monkeypatch):
    monkeypatch.setattr(totals, "MOST_PLAYERS", 2)
    people = await start(rig, "Anna", "Bob", rounds=1)
    await play_match(rig, *people)
    await rematch(people[0])
    people += await rig.seat("Cas")
    await agree(*people[1:])
    await play_match(rig, *people)
    assert {total.name for total in (await book(rig)).totals} == {"Anna", "Bob"}


async def test_names_stay_text_in_the_spreadsheet(rig):
    names = ["=1+1", "007", "Jan 2", 'Zoë "x", y', "a;@b", "Waar", "Sem2"]
    people = await start(rig, *names, rules=QUICK.replace("Snel", "-x"), rounds=1)
    await play_match(rig, *people)
    text = "".join([piece async for piece in spreadsheet(rig.table.book, Words("en"))])
    rows = list(csv.DictReader(io.StringIO(text.encode().decode("utf-8-sig"))))
    assert [row["player"] for row in rows] == [
        "'=1+1",
        "'007",
        "'Jan 2",
        'Zoë "x", y',
        "a;'@b",
        "'Waar",
        "Sem2",
    ]
    assert list(rows[0].values()) == [
        "1",
        "1",
        "2026-12-25 19:00:00",
        "'-x",
        "'=1+1",
        "0",
        "0",
        "0",
        "1",
        "1",
    ]


async def test_only_the_host_names_a_table_and_the_name_must_show(rig):
    anna, bob = await start(rig, "Anna", "Bob")
    assert await refusal(bob, commands.Rename("Ons")) == "table.host-only"
    for name in ("x" * 41, "\u200b", "a\x1b[2J"):
        assert await refusal(anna, commands.Rename(name)) == "table.bad-name"
    assert (await book(rig)).kept_days == 90
    await do(anna, commands.Rename("  Kerst   bij oma "))
    await rig.restart()
    assert ((await book(rig)).name, (await book(rig)).kept_days) == ("Kerst bij oma", 730)


async def test_a_name_keeps_a_table_from_the_usual_purge_for_as_long_as_it_has_one(rig):
    anna, _ = await start(rig, "Anna", "Bob")
    await do(anna, commands.Rename("Ons"))
    assert await rig.store.purge(before=2**33) == 0
    await do(anna, commands.Rename(""))
    assert await rig.store.purge(before=2**33) == 1


async def test_someone_who_fills_in_as_host_cannot_delete_the_table(rig):
    anna, bob = await start(rig, "Anna", "Bob")
    await anna.close()
    await rig.wait(31)
    assert bob.now.table.host == bob.now.you.member
    await do(bob, commands.Rename("Ons"))
    for command in (commands.Delete(), commands.Rename(""), commands.Remove(member(bob, "Anna").id)):
        assert await refusal(bob, command) == "table.owner-only"
    assert await rig.store.read("KEUKEN")


async def test_the_next_evening_is_for_whoever_is_there_and_the_others_keep_their_totals(rig):
    people = await start(rig, "Anna", "Bob", "Oma", rounds=1, oldest=2)
    await do(people[0], commands.Rename("Ons"))
    await play_match(rig, *people)
    await rig.restart(down_for=24 * 3600)
    anna = await rig.arrive("Anna")
    await rematch(anna)
    bob = await rig.arrive("Bob")
    await agree(bob)
    assert anna.now.table.stage is Stage.LOBBY  # Anna has yet to say that everyone has come
    await agree(anna)
    assert anna.now.table.seats == ["Anna", "Bob"]
    await play_match(rig, anna, bob)
    assert ("Oma", 1, 1, 1, 1) in counted(await book(rig))


async def test_someone_who_wanted_a_rematch_and_went_to_bed_is_not_dealt_in(rig):
    anna, bob, oma = await start(rig, "Anna", "Bob", "Oma", rounds=1)
    await do(anna, commands.Rename("Ons"))
    await play_match(rig, anna, bob, oma)
    await rematch(oma)
    await rig.restart(down_for=24 * 3600)
    anna, bob = await rig.arrive("Anna"), await rig.arrive("Bob")
    await agree(anna, bob)
    await rig.wait(31)
    assert anna.now.table.seats == ["Anna", "Bob"]
