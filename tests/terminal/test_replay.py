"""Stepping through a record on the Textual table."""

import re
from collections import Counter
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

import pesten
from pesten.language.catalogue import Words
from pesten.record import read_record_file, replaying
from pesten.terminal.drawing.faces import corner_label
from pesten.terminal.replay.app import ReplayApp
from pesten.terminal.replay.stepper import Stepper
from tests.terminal.records import TEN, played
from tests.terminal.rig import Screen, all_wild

EN = Words("en")


@asynccontextmanager
async def replay_of(match, lang="en", size=(80, 24)):
    async with ReplayApp(Stepper(match, Words(lang))).run_test(size=size) as pilot:
        await pilot.pause()
        yield Screen(pilot)


def cards_on(screen):
    return Counter(re.findall(r"[♣♦♥♠★](?:10|Jo|\w)", screen.part("hands")))


def labels(hands):
    return Counter(corner_label(EN, card) for hand in hands for card in hand)


@pytest.mark.parametrize("rules", ["standaard", "kroeg", "standaard+teams", "standaard+challenge"])
def test_going_back_shows_each_position_as_the_engine_had_it(rules):
    match = played(rules, TEN[:4])
    truth = [
        (now.hands, tuple(now.discard), len(now.stock), now.turn)
        for _, game in match.played
        for _, _, now in replaying.replay(game)
    ]
    stepper, seen = Stepper(match, EN), []
    while stepper.step(1):
        pass
    while not seen or stepper.step(-1):
        now = stepper.moment()
        seen.append((stepper.position.hands, now.view.discard, now.view.stock_size, now.view.turn))
        assert now.news
        assert now.story[-len(now.news) :] == now.news
    assert seen[::-1] == truth


def test_going_back_plays_nothing_again(monkeypatch):
    stepper = Stepper(played(), EN)
    while stepper.step(1):
        pass
    monkeypatch.delattr(replaying, "replay")
    while stepper.step(-1):
        stepper.moment()
    assert (stepper.round, stepper.move) == (1, 0)


def test_a_round_counts_in_the_score_from_its_last_move():
    match = played("crazy-eights", rounds=1)
    stepper = Stepper(match, EN)
    stepper.go(stepper.moves - 1)
    assert [member.points for member in stepper.moment().table.members] == [0, 0, 0]
    stepper.step(1)
    assert {one.name: one.points for one in stepper.moment().table.members} == match.score.points
    assert any(match.score.points.values())


def test_every_move_of_a_released_record_says_what_it_was():
    stepper = Stepper(read_record_file(Path(__file__).parents[1] / "released/1/record.txt"), EN)
    while stepper.step(1):
        assert stepper.position.news


def test_a_round_has_its_own_players_and_rules():
    match = played(rounds=1)
    match.rounds, match.players, match.rules = 2, ["Sem", "Anna"], pesten.load_rules("mau-mau")
    match.deal()
    stepper = Stepper(match, EN)
    stepper.go_to_round(2)
    now = stepper.moment()
    assert (now.table.seats, now.rules) == (["Sem", "Anna"], match.rules)
    assert now.news[-1] == "The record ends before this round does."


async def test_the_keys_go_through_a_round_and_to_the_others():
    match = played()
    first, second = (len(game.moves) for _, game in match.played)
    async with replay_of(match) as screen:
        start = screen.text
        assert "Round 1: Anna deals." in start
        assert "←→ move  Home End start, end  1–9 jump  ↑↓ round" in start
        assert "Q Quit" in start
        for keys, round_, move in [
            ("left up", 1, f"0 of {first}"),
            ("right enter space backspace", 1, f"2 of {first}"),
            ("5", 1, f"{first // 2} of {first}"),
            ("end right", 2, f"0 of {second}"),
            ("left", 1, f"{first} of {first}"),
            ("down end right down", 2, f"{second} of {second}"),
        ]:
            await screen.press(*keys.split())
            assert f"Round {round_} of 2" in screen.part("title")
            assert f"Move {move} " in screen.part("slider")
        assert cards_on(screen) == labels(match.played[1][1].hands)
        await screen.press("up", "3", "home")
        assert screen.text == start
        await screen.pilot.click("#slider", offset=(78, 0))
        await screen.settle()
        assert "wins the round!" in screen.part("story")
        await screen.pilot.press("q")
        assert screen.app.return_code == 0


@pytest.mark.parametrize(("players", "hand"), [(10, 8), (2, 30), (5, 30)])
async def test_every_card_is_in_sight_at_80_by_24(players, hand):
    match = played(pesten.parse_rules(f"packs = 4\nhand_size = {hand}"), TEN[:players], moves=0)
    async with replay_of(match) as screen:
        assert cards_on(screen) == labels(match.played[0][1].hands)
        assert "Tab" not in screen.text


async def test_cards_that_do_not_fit_are_announced_and_come_with_tab_or_a_larger_window():
    match = played(pesten.parse_rules("packs = 7\nhand_size = 30"), TEN, moves=0)
    hands = match.played[0][1].hands
    async with replay_of(match) as screen:
        assert "Tab shows more cards: 山田, Fleur, Gijs, Hanna, Ivo, Joris" in screen.text
        pages = []
        for _ in range(3):
            pages.append(cards_on(screen))
            await screen.press("tab")
        assert sum(pages, Counter()) >= labels(hands)
        assert pages[2] >= labels(hands[-4:])
        assert cards_on(screen) == pages[0]
        await screen.pilot.resize_terminal(150, 40)
        await screen.settle()
        assert cards_on(screen) == labels(hands)
        assert "[bold]Opa" in screen.part("hands")
        assert "Tab" not in screen.text
        await screen.pilot.resize_terminal(150, 12)
        await screen.until(lambda: "Window too small" in screen.text)


async def test_picked_and_new_cards_are_marked_and_a_long_move_says_that_there_is_more():
    async with replay_of(played(all_wild('"pass 1"'), TEN, moves=12), "nl") as screen:
        await screen.press("right", "right")
        card = re.search(r"Bram kiest (\S+) om weg", screen.text)[1]
        assert f"→{card}" in screen.part("hands")
        await screen.press("end", "left")
        assert screen.part("hands").count("•") == 10
        assert "▲ L toont de rest" in screen.text
        await screen.press("l")
        assert screen.text.count(" geeft ") == 10
        await screen.press("escape")
        assert "Zet 11 van 12" in screen.text
        assert cards_on(screen)


async def test_the_story_of_a_long_round_says_what_it_leaves_out():
    endless = all_wild('{ draw = 1, who = "self" }')
    async with replay_of(played(endless, moves=2000, choose=lambda moves: moves[0])) as screen:
        await screen.press("end", "l", "home")
        assert re.search(r"Go back to read the \d{4} lines before this", screen.text)
        assert "Move 2000 of 2000" in screen.text
