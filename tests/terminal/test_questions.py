"""Around the rounds: the lobby, the score, a tie, a rematch, and coming and going."""

import pytest

import pesten
from pesten.client.connection import Party
from pesten.language.catalogue import Words
from pesten.protocol import commands
from pesten.protocol.messages import Stage
from pesten.terminal.facts import match_length
from pesten.terminal.keyboard import Keyboard
from pesten.terminal.printer import Printer
from tests.terminal.rig import Room, all_wild, facing_opa, local, move, online, screen_for

# Whoever begins wins, and then deals, so two players win by turns.
ONE_CARD = all_wild(options='hand_size = 1\nknock = "off"')
SHOW_AND_PLAY = ("enter", "tab", "enter")
COUPLE = {"humans": ["Bram", "Anna"], "bots": []}


async def test_a_tie_offers_a_deciding_round_and_the_end_offers_another_match(tmp_path):
    async with local(tmp_path, ONE_CARD, rounds=2, **COUPLE) as screen:
        await screen.press(*SHOW_AND_PLAY, "enter", *SHOW_AND_PLAY)
        assert "Bram and Anna are level" in screen.text
        await screen.press("enter")
        assert "Deciding round" in screen.part("title")
        await screen.press(*SHOW_AND_PLAY)
        assert "Anna has won the match" in screen.text
        await screen.click("Another match")
        assert "Round 1 of 2" in screen.part("title")


async def test_a_tie_can_be_shared_and_the_last_screen_left(tmp_path):
    async with local(tmp_path, ONE_CARD, rounds=2, **COUPLE) as screen:
        await screen.press(*SHOW_AND_PLAY, "enter", *SHOW_AND_PLAY, "2")
        assert "Bram and Anna share the match" in screen.text
        assert not screen.app.notice
        await screen.pilot.press("2")
    assert screen.app.return_code == 0


async def test_an_open_match_can_be_stopped_and_points_are_shown_where_they_count(tmp_path):
    rules = all_wild(options='hand_size = 1\nknock = "off"\nscore = "winner points"')
    async with facing_opa(tmp_path, rules) as (screen, _):
        await screen.press("enter")
        points = screen.now.me.points
        assert f"{points} points  +{points}" in screen.text
        await screen.click("End the match")
        assert "You have won the match!" in screen.text


@pytest.mark.parametrize(
    ("options", "rounds", "says"),
    [
        ("score_limit = 3", None, "We play until someone has won 3 rounds."),
        ('score_limit = 99\nscore = "winner points"', 5, "We play to 99 points. We play at most 5 rounds."),
    ],
)
async def test_the_length_of_a_match_is_given_in_what_its_limit_counts(tmp_path, options, rounds, says):
    async with online(tmp_path, all_wild(options=options), rounds=rounds) as room:
        assert match_length(Words("en"), (await room.enter("Anna")).now) == says


async def test_the_line_under_the_hand_drops_the_rhyme_before_it_cuts_off_what_a_card_does(tmp_path):
    rules = pesten.parse_rules(
        '[cards.any]\nname = "A rhyme that goes on and on"\neffects = ["skip", "reverse"]'
    )
    async with facing_opa(tmp_path, rules) as (screen, _):
        assert " · The next player misses a turn; play changes direction " in screen.part("hand")


async def test_another_players_reaction_shows_on_both_screens(tmp_path, capsys):
    async with facing_opa(tmp_path) as (screen, opa):
        assert await opa.send(commands.React("well-played")) is None
        await screen.until(lambda: "Opa: Well played!" in screen.part("prompt"))
    Printer(Keyboard(Party(opa, (opa,)), Words("nl"))).tell(opa.waiting())
    assert capsys.readouterr().out.count("Opa: Goed gespeeld!") == 1


async def test_the_lobby_shows_code_link_members_and_rules_and_starts_on_agreement(tmp_path):
    async with online(tmp_path) as room, screen_for(room.party(await room.enter("Anna"))) as screen:
        for text in (
            "K   A   A   S   4   2",
            "http://localhost:8000/t/KAAS42",
            "Anna you, host",
            "Setting up",
        ):
            assert text in screen.text
        await screen.click("Add a bot")
        opa = await room.enter("Opa")
        await screen.settle()
        await screen.click("Agreed")
        assert "Waiting for Opa" in screen.text
        await room.agree(opa)
        await screen.settle()
        assert screen.now.table.seats == ["Anna", "Tulp", "Opa"]
        assert "Round 1" in screen.part("title")


async def test_a_command_is_typed_after_a_slash_and_its_letters_are_no_keys(tmp_path):
    async with online(tmp_path) as room, screen_for(room.party(await room.enter("Anna"))) as screen:
        await screen.press("slash", *"rounds", "space", "3", "enter")
        assert "We play 3 rounds" in screen.text
        await screen.type("/rounds 0")
        assert "Type it like this: /rounds" in screen.text
        await screen.type("/help")
        assert "/grant NAME NUMBER" in screen.text
        await screen.press("escape", "slash", "q", "escape", "enter")
        assert screen.now.me.agreed


async def test_a_late_comer_watches_then_joins_and_is_dealt_into_the_next_round(tmp_path):
    async with online(tmp_path, ONE_CARD) as room:
        anna, opa = await room.enter("Anna"), await room.enter("Opa")
        await room.agree(anna, opa)
        async with screen_for(room.party(await room.enter())) as screen:
            assert "You are watching" in screen.text
            await screen.press("enter", "d", "k", "c", "left", "tab")
            await screen.type("/join Lotte")
            await screen.click("Agreed")
            assert "dealt into the next round" in screen.text
            await move(opa)
            for player in (anna, opa):
                await player.send(commands.Ready(1))
            await screen.settle()
            assert (screen.now.table.stage, screen.now.you.seat) == (Stage.PLAYING, 2)


async def test_an_absent_player_is_marked_and_the_host_can_grant_the_seat_to_another_device(tmp_path):
    async with facing_opa(tmp_path) as (screen, opa):
        member = opa.now.you.member
        await opa.close()
        await screen.until(lambda: "absent" in screen.part("seats"))
        await screen.type("/standin opa")
        assert "bot stands in" in screen.part("seats")
        device = await Room(opa.table).enter()
        await device.send(commands.Claim(member))
        await screen.settle()
        assert str(device.now.you.claim) in screen.part("prompt")
        await screen.type(f"/grant Opa {device.now.you.claim}")
        assert device.now.you.member == member


async def test_a_player_takes_the_seat_back_from_a_stand_in(tmp_path):
    async with facing_opa(tmp_path, all_wild()) as (screen, _):
        await screen.type("/standin")
        await screen.until(lambda: screen.view.turn == 1)
        await screen.press("enter")
        assert not screen.now.me.stand_in


async def test_a_match_that_is_ended_in_its_first_round_has_no_winner(tmp_path):
    async with facing_opa(tmp_path) as (screen, _):
        await screen.type("/end")
        assert "End of the match" in screen.part("title")
        assert "without a winner" in screen.part("page")
