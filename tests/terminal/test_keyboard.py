"""Knocking, catching, and several people at one keyboard."""

import asyncio

import pytest

from pesten.language.cards import card_label
from pesten.language.catalogue import Words
from pesten.protocol.messages import Stage
from pesten.terminal.keyboard import Keyboard
from tests.terminal.rig import all_wild, facing_opa, local, move, online

TWO_CARDS = "hand_size = 2"
COUPLE = {"humans": ["Bram", "Anna"], "bots": []}


async def test_nothing_reminds_a_player_of_a_knock_and_k_makes_it(tmp_path):
    async with facing_opa(tmp_path, all_wild(options=TWO_CARDS)) as (screen, _):
        knock = screen.app.query_one("#foot").render_line(0).crop(60)
        await screen.press("enter")
        assert screen.view.owing == (0,)
        assert screen.app.query_one("#foot").render_line(0).crop(60) == knock
        assert screen.text.lower().count("knock") == 1
        await screen.press("k")
        assert "knocked" in screen.part("seats")


async def test_a_knock_ahead_goes_with_the_second_last_card_also_from_the_suit_picker(tmp_path):
    async with facing_opa(tmp_path, all_wild('"demand suit"', TWO_CARDS)) as (screen, _):
        await screen.press("enter")
        await screen.click("K Knock!")
        assert "which suit" in screen.text
        await screen.press("2")
        assert screen.view.knocked == (0,)


async def test_a_second_press_never_takes_a_knock_ahead_back(tmp_path):
    async with facing_opa(tmp_path, all_wild(options=TWO_CARDS)) as (screen, _):
        await screen.press("k", "k", "enter")
        assert screen.view.knocked == (0,)


async def test_a_knock_with_three_cards_is_not_saved_up(tmp_path):
    async with facing_opa(tmp_path, all_wild(options="hand_size = 3")) as (screen, opa):
        await screen.press("k", "enter")
        await move(opa)
        await screen.settle()
        await screen.press("enter")
        assert screen.view.owing == (0,)


async def test_a_false_knock_costs_what_the_rules_say(tmp_path):
    async with facing_opa(tmp_path, all_wild(options="false_knock_penalty = 2")) as (screen, _):
        await screen.press("k")
        assert screen.view.counts == (10, 8)


async def test_the_last_card_is_announced_ahead_where_the_rules_want_that(tmp_path):
    async with facing_opa(tmp_path, all_wild(options=f"{TWO_CARDS}\nknock_going_out = true")) as (
        screen,
        opa,
    ):
        await screen.press("enter", "k")
        await move(opa, knocks=True)
        await screen.settle()
        await screen.press("k", "enter")
        assert "You are out and win the round!" in screen.text


async def test_a_knock_made_while_the_move_is_still_on_its_way_counts(tmp_path):
    async with online(tmp_path, all_wild(options=TWO_CARDS)) as room:
        opa, anna = await room.enter("Opa"), await room.enter("Anna")
        await room.agree(anna, opa)
        keyboard = Keyboard(room.party(anna), Words("en"))
        await asyncio.gather(keyboard.play(anna.now.view.legal_moves[0], anna.now), keyboard.knock())
        assert anna.now.view.knocked == (1,)


async def test_c_catches_whoever_forgot_where_the_rules_have_catching(tmp_path):
    rules = all_wild(options=f'{TWO_CARDS}\nknock = "catch"')
    async with facing_opa(tmp_path, rules, grace=1) as (screen, opa):
        await screen.press("c")
        assert "nobody to catch" in screen.text
        await screen.press("k", "enter")
        await move(opa)
        opa.shown(opa.now)
        await screen.until(lambda: screen.now.catchable)
        await screen.click("C Caught!")
        assert screen.view.counts == (1, 5)


async def test_a_hand_is_only_in_view_between_the_curtain_and_the_end_of_its_turn(tmp_path):
    async with local(tmp_path, all_wild(options='draw_when = "choice"'), **COUPLE) as screen:
        assert "Pass the keyboard to Anna" in screen.text
        assert not set("♣♦♥♠") & set(screen.part("hand"))
        await screen.press("d", "enter")
        assert set("♣♦♥♠") & set(screen.part("hand"))
        await screen.press("d")
        assert "Pass the keyboard to Bram" in screen.text
        assert "Anna draws a card" in screen.text
        assert not set("♣♦♥♠") & set(screen.part("hand"))


async def test_whoever_just_played_can_knock_from_behind_the_curtain(tmp_path):
    async with local(tmp_path, all_wild(options=TWO_CARDS), **COUPLE) as screen:
        await screen.press("enter", "2")
        assert "Knock! (Anna)" in screen.part("foot")
        await screen.press("k")
        assert screen.view.knocked == (1,)
        await screen.press("enter", "2", "enter", "tab", "enter")
        assert screen.now.table.stage is Stage.BETWEEN
        await screen.press("enter")
        assert "Round 2" in screen.text
        assert "Pass the keyboard" in screen.text


async def test_a_revealed_hand_is_shown_on_the_turn_of_who_may_see_it_and_to_nobody_else(tmp_path):
    rules = all_wild('{ reveal = "self", to = "next" }', "hand_size = 4")
    async with local(tmp_path, rules, ["Cor", "Anna", "Bram"], []) as screen:
        await screen.press("enter", "2")
        annas = [card_label(Words("en"), card) for card in screen.app.keyboard.party.players[1].now.view.hand]
        assert not any(label in screen.text for label in annas)
        await screen.press("enter")
        assert all(label in screen.part("story") for label in annas)
        await screen.press("2", "enter", "l")
        assert not any(label in screen.text for label in annas)


@pytest.mark.parametrize("key", ["1", "enter", "space"])
async def test_the_key_that_shows_a_hand_cannot_play_from_it(tmp_path, key):
    async with local(tmp_path, all_wild(), **COUPLE) as screen:
        await screen.press(key, key, key)
        assert set("♣♦♥♠") & set(screen.part("hand"))
        assert screen.view.counts == (8, 8)
        await screen.press("right", "enter")
        assert screen.view.counts == (8, 7)


async def test_the_foot_offers_only_keys_that_work(tmp_path):
    async with facing_opa(tmp_path, all_wild('"again"', 'knock = "off"')) as (screen, _):
        assert "Enter play" in screen.part("foot")
        assert not any(offer in screen.part("foot") for offer in ("draw", "pass", "Knock"))
        await screen.press("enter")
        assert "P pass" in screen.part("foot")
        await screen.press("p")
        assert not any(offer in screen.part("foot") for offer in ("play", "draw", "pass"))


@pytest.mark.parametrize("keys", [["z", "4", "enter"], ["slash", *"zeg", "space", *"Goed", "enter"]])
async def test_a_reaction_reaches_the_others(tmp_path, keys):
    async with facing_opa(tmp_path) as (screen, opa):
        await screen.type("/react")
        assert "4 Well played!" in screen.text
        await screen.press(*keys)
        assert [moment.reaction.tease for moment in opa.waiting() if moment.reaction] == ["well-played"]
