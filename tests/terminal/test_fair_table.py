"""Proposals, the score and the seats, as the table states them."""

import pytest
from textual import events

from pesten.protocol import commands
from pesten.protocol.messages import Stage
from pesten.table.schedule import deadlines
from tests.known_rules import ENDLESS
from tests.terminal.rig import all_wild, facing_opa, online, screen_for

ONE_CARD = all_wild(options='hand_size = 1\nknock = "off"')


async def do(connection, command):
    assert await connection.send(command) is None


@pytest.mark.parametrize(("key", "cards", "told"), [("1", 8, "rules are agreed"), ("2", 1, "You said no")])
async def test_a_proposal_shows_what_changes_and_takes_yes_or_no(tmp_path, key, cards, told):
    async with facing_opa(tmp_path, ONE_CARD) as (screen, opa):
        await screen.press("enter")
        await do(opa, commands.SetRules("extra"))
        await screen.settle()
        for text in ("Opa proposes Extra", "Agreed: Opa.", "draws two cards", "s left"):
            assert text in screen.text
        await screen.press(key)
        assert told in screen.part("prompt")
        await screen.press("1")
        await do(opa, commands.Ready(1))
        await screen.until(lambda: screen.view.counts == (cards, cards))


async def test_a_proposal_under_which_no_round_ends_says_so(tmp_path):
    async with facing_opa(tmp_path, ONE_CARD) as (screen, opa):
        await screen.press("enter")
        await do(opa, commands.SetRules(text=ENDLESS))
        await screen.until(lambda: "a round does not end" in screen.text)
        assert "Opa proposes" in screen.text


async def test_the_proposer_waits_and_can_withdraw(tmp_path):
    async with facing_opa(tmp_path, ONE_CARD) as (screen, opa):
        await screen.press("enter")
        await screen.type("/rules dubbel")
        assert "a new match would begin" in screen.text
        assert "Waiting for Opa" in screen.text
        await screen.click("Withdraw")
        assert opa.now.proposed is None


async def test_in_the_lobby_only_those_who_have_not_answered_a_proposal_are_reading(tmp_path):
    async with online(tmp_path) as room:
        anna, _ = await room.enter("Anna"), await room.enter("Opa")
        async with screen_for(room.party(anna)) as screen:
            await screen.type("/rules extra")
            assert "Waiting for Opa." in screen.part("prompt")
            assert "✓ Anna" in screen.text
            assert screen.text.count("still reading") == 1


async def test_going_on_without_someone_is_offered_once_it_works(tmp_path, monkeypatch):
    async with facing_opa(tmp_path, all_wild()) as (screen, opa):
        await screen.press("enter")
        assert "/standin" not in screen.text
        monkeypatch.setattr(deadlines, "IDLE_AFTER", 3)
        await do(opa, commands.React("sorry"))  # for an update with the shorter patience
        await screen.until(lambda: "Opa keeps the table waiting. Type /standin Opa" in screen.text)
        await screen.type("/standin Opa")
        assert opa.now.me.stand_in


async def test_a_slow_table_shows_its_name_and_neither_a_clock_nor_a_stand_in(tmp_path, monkeypatch):
    monkeypatch.setattr(deadlines, "IDLE_AFTER", 0)
    monkeypatch.setattr(deadlines, "AWAY_AFTER", 0)
    async with online(tmp_path, all_wild(), turn_seconds=60) as room:
        anna, opa = await room.enter("Anna"), await room.enter("Opa")
        await do(anna, commands.Configure(slow=True, oldest=anna.now.you.member))
        await do(anna, commands.Rename("[b]Familie"))
        async with screen_for(room.party(anna)) as screen:
            assert "[b]Familie" in screen.part("invitation")
            assert "This table is slow" in screen.text
            await room.agree(anna, opa)
            await opa.close()
            await screen.until(lambda: "absent" in screen.text)
            assert "Round 1 · KAAS42 · [b]Familie" in screen.part("title")
            assert "It is Opa’s turn" in screen.text
            assert "/standin" not in screen.text
            assert "s left" not in screen.text
            await screen.press("s")
            assert "This table is slow" in screen.text


async def test_a_guest_is_not_asked_to_answer_a_request_that_is_still_the_hosts(tmp_path):
    async with online(tmp_path) as room:
        opa, anna, oma = await room.enter("Opa"), await room.enter("Anna"), await room.enter("Oma")
        await do(oma, commands.StandIn(oma.now.you.member))
        await do(await room.enter(), commands.Claim(oma.now.you.member))
        async with screen_for(room.party(anna)) as screen:
            assert "/grant" not in screen.text
            await do(opa, commands.HandOver(anna.now.you.member))
            await screen.until(lambda: "/grant Oma" in screen.text)


@pytest.mark.parametrize("pasted", [False, True])
async def test_a_command_that_arrives_all_at_once_presses_no_keys_at_the_table(tmp_path, pasted):
    async with facing_opa(tmp_path, all_wild()) as (screen, opa):
        line, step = "/host Opa", screen.now.step
        keys = [events.Key({"/": "slash", " ": "space"}.get(char, char), char) for char in line]
        for event in [events.Paste(line + "\n")] if pasted else keys:
            screen.app.post_message(event)
        await screen.settle()
        await screen.press("enter")
        assert (opa.now.table.host, opa.now.step) == (opa.now.you.member, step)


async def test_the_keys_that_open_the_line_can_be_typed_in_it(tmp_path):
    async with facing_opa(tmp_path) as (screen, _):
        await screen.press("slash", "z", "slash", "Z")
        assert screen.app.query_one("Input").value == "/z/Z"


async def test_losing_a_seat_does_not_tell_the_round_again(tmp_path):
    async with facing_opa(tmp_path, ONE_CARD) as (screen, opa):
        await screen.press("enter")
        opa.waiting()
        await screen.type("/remove Opa")
        assert (opa.now.me, [line for moment in opa.waiting() for line in moment.news]) == (None, [])
        assert "Anna wins the round!" in opa.now.story


async def test_it_says_what_is_missing_when_the_only_opponent_is_gone(tmp_path):
    async with facing_opa(tmp_path, ONE_CARD) as (screen, _):
        await screen.press("enter")
        await screen.type("/remove Opa")
        assert "Waiting for more players" in screen.part("prompt")
        await screen.click("Add a bot")
        await screen.click("Next round")
        assert screen.now.table.seats == ["Anna", "Tulp"]


async def test_lowering_the_rounds_to_those_played_asks_first(tmp_path):
    async with facing_opa(tmp_path, ONE_CARD) as (screen, _):
        await screen.press("enter")
        await screen.type("/rounds 1")
        assert ("this ends the match" in screen.text, screen.now.table.stage) == (True, Stage.BETWEEN)
        await screen.type("/rounds 1")
        assert screen.now.table.stage is Stage.FINISHED


async def test_leaving_in_mid_round_asks_first(tmp_path):
    async with facing_opa(tmp_path, pace=10) as (screen, _):
        await screen.type("/leave")
        assert not screen.now.me.left
        await screen.type("/leave")
        assert screen.now.me.left


async def test_the_final_score_stays_after_anothers_rematch(tmp_path):
    async with facing_opa(tmp_path, ONE_CARD, rounds=1) as (screen, opa):
        await screen.press("enter")
        await do(opa, commands.Rematch())
        await screen.settle()
        assert "You have won the match" in screen.text
        await screen.click("Another match")
        assert screen.now.table.stage is Stage.PLAYING


async def test_a_proposal_reaches_someone_who_still_looks_at_the_final_score(tmp_path):
    async with facing_opa(tmp_path, ONE_CARD, rounds=1) as (screen, opa):
        await screen.press("enter")
        await do(opa, commands.Rematch())
        await do(opa, commands.SetRules("extra"))
        await screen.until(lambda: "Opa proposes Extra" in screen.text)
        await screen.click("No, keep")
        assert "You have won the match" in screen.text


async def test_the_time_left_shows_and_everyone_is_told_of_a_new_host(tmp_path):
    async with facing_opa(tmp_path, turn_seconds=3000) as (screen, _):
        assert " s left" in screen.part("title")
        await screen.type("/host Opa")
        assert "Opa is the host now" in screen.part("prompt")


async def test_a_personal_link_stays_on_the_score_page(tmp_path):
    async with facing_opa(tmp_path) as (screen, _):
        await screen.type("/link")
        await screen.press("escape", "s")
        assert "http://localhost:8000/t/KAAS42#seat=" in screen.part("page")
