"""Playing cards on the Textual table."""

import asyncio

import pytest

import pesten
from pesten.engine.turn.progress import Phase
from pesten.errors import PestenError
from pesten.language.cards import card_label, card_name
from pesten.language.catalogue import Words
from pesten.protocol.messages import Stage
from pesten.terminal import app as terminal_app
from tests.tabletop import house
from tests.terminal.rig import all_wild, facing_opa, local, move, online

EN = Words("en")


def fitting(screen):
    return [at for at, option in enumerate(screen.app.cursor.cards) if option.choices]


@pytest.mark.parametrize(("rules", "lang"), [("extra", "nl"), ("populair", "en"), ("crazy-eights", "en")])
async def test_enter_alone_plays_a_round_to_its_end(tmp_path, rules, lang):
    rules = house("hand_size = 3", extends=rules)
    async with local(tmp_path, rules, bots=["normal"] * 2, rounds=1, lang=lang) as screen:
        while screen.now.table.stage is Stage.PLAYING:
            await screen.until(lambda: screen.app.cursor.due or screen.now.table.stage is not Stage.PLAYING)
            if screen.now.table.stage is Stage.PLAYING:
                await screen.press("enter")
        result = screen.now.table.result
        assert result.players[result.places[0]] in screen.part("page")
        for card in (pesten.Card.parse(text) for hand in result.hands for text in hand):
            assert card_label(Words(lang), card) in screen.part("page")


async def test_the_table_shows_seats_piles_story_and_the_suit_in_words(tmp_path):
    async with facing_opa(tmp_path) as (screen, _):
        suit = screen.view.top.suit
        assert "▶Anna" in screen.part("seats")
        assert "8 ▮▮▮▮▮▮▮▮ you" in screen.part("seats")
        assert f"{card_label(EN, screen.view.top)[0]} {suit.name.capitalize()}" in screen.part("piles")
        for text in ("35", "↻ clockwise", "is turned up", "Your turn", "K Knock!", "R Rules"):
            assert text in screen.text
        assert "Caught" not in screen.text


async def test_arrows_and_enter_play_the_card_pointed_at(tmp_path):
    async with facing_opa(tmp_path, all_wild()) as (screen, _):
        card = sorted(screen.view.hand)[-2]
        await screen.press("left", "left")
        assert card_name(EN, card) in screen.part("hand")
        await screen.press("enter")
        assert screen.view.top is card


async def test_cards_that_fit_are_raised_and_numbered_and_tab_visits_only_those(tmp_path):
    async with facing_opa(tmp_path) as (screen, _):
        fit = fitting(screen)
        assert 0 < len(fit) < 8
        assert [at for at in range(8) if screen.spot(at)[1] == 0] == fit
        for at in fit[1:] + fit[:1]:
            await screen.press("tab")
            assert screen.app.cursor.at == at


async def test_a_number_plays_the_card_with_that_tab(tmp_path):
    async with facing_opa(tmp_path, all_wild()) as (screen, _):
        card = sorted(screen.view.hand)[2]
        await screen.press("3")
        assert screen.view.top is card


async def test_a_card_that_does_not_fit_gets_the_tables_reason(tmp_path):
    async with facing_opa(tmp_path) as (screen, _):
        hand = screen.view.hand
        at = next(at for at in range(8) if at not in fitting(screen))
        await screen.click_card(at)
        assert f"{card_label(EN, sorted(hand)[at])} does not fit" in screen.part("prompt")
        assert screen.view.hand == hand


async def test_a_double_click_plays_one_card_where_the_same_player_goes_again(tmp_path):
    async with facing_opa(tmp_path, all_wild('"again"')) as (screen, _):
        await screen.click_card(3, times=2)
        assert len(screen.view.hand) == 7
        await screen.click("Done")
        assert "It is Opa’s turn" in screen.text


async def test_a_click_on_the_stock_draws_and_the_new_card_is_marked(tmp_path):
    rules = all_wild(options='draw_when = "choice"\ndrawn_card = "may play"')
    async with facing_opa(tmp_path, rules) as (screen, _):
        await screen.click("35")
        assert "will you play what you drew?" in screen.text
        assert f"{card_name(EN, screen.view.drawn[0])} · new" in screen.part("hand")
        assert [option.card for option in screen.app.cursor.cards if option.new] == list(screen.view.drawn)
        await screen.press("p")
        assert (screen.view.counts, screen.view.turn) == ((9, 8), 1)


async def test_the_suit_picker_leaves_the_hand_in_view_and_can_be_closed(tmp_path):
    async with facing_opa(tmp_path, all_wild('"demand suit"')) as (screen, _):
        await screen.press("enter")
        assert "which suit" in screen.text
        assert all(screen.spot(at) for at in range(8))
        await screen.press("escape")
        assert "which suit" not in screen.text
        await screen.press("enter")
        await screen.click("3 ♥ Hearts")
        assert screen.view.suit is pesten.Suit.HEARTS


async def test_a_suit_that_is_asked_by_itself_has_its_picker(tmp_path):
    rules = all_wild('{ again = 1, acts = "last" }, "demand suit"')
    async with facing_opa(tmp_path, rules) as (screen, _):
        await screen.press("enter", "p")
        assert screen.view.phase is Phase.SUIT
        await screen.press("4")
        assert screen.view.suit is pesten.Suit.SPADES


@pytest.mark.parametrize(("keys", "rank"), [(["7"], 7), (["left", "enter"], 14)])
async def test_a_rank_is_picked_by_its_digit_or_by_arrows(tmp_path, keys, rank):
    async with facing_opa(tmp_path, all_wild('"demand rank"')) as (screen, _):
        await screen.press("enter")
        assert "Pick a rank" in screen.text
        await screen.press(*keys)
        assert screen.view.named_rank == rank


async def test_a_player_is_picked_from_nine_by_name(tmp_path):
    names = [f"Speler nummer {n}" for n in range(10)]
    async with local(tmp_path, all_wild('{ draw = 3, who = "chosen" }'), names, []) as screen:
        await screen.press("enter", "2")
        assert all(name in screen.part("prompt") for name in names if name != names[1])
        await screen.click(f"{names[7]} (8)")
        assert screen.view.counts[7] == 11


async def test_cards_to_give_are_picked_from_the_hand(tmp_path):
    async with facing_opa(tmp_path, all_wild('{ give = 2, to = "next" }')) as (screen, opa):
        await screen.press("enter")
        assert "Give Opa a card" in screen.part("prompt")
        gifts = sorted(screen.view.hand)[1:3]
        await screen.click_card(1)
        assert "→" in screen.part("hand")
        await screen.click_card(2)
        assert set(gifts) <= set(opa.now.view.hand)


async def test_a_pending_penalty_is_shown_and_can_be_answered_or_taken(tmp_path):
    async with facing_opa(tmp_path, all_wild('"draw 2", "answer add"')) as (screen, opa):
        await screen.press("enter")
        assert "Penalty: 2 cards" in screen.part("piles")
        assert "for Opa" in screen.part("piles")
        await move(opa)
        await screen.settle()
        await screen.press("enter")
        await move(opa)
        await screen.settle()
        assert "D Draw 8 cards" in screen.text
        await screen.press("d")
        assert len(screen.view.hand) == 14


@pytest.mark.parametrize("held", [17, 18, 30, 38])
async def test_a_large_hand_is_all_on_the_screen_and_each_card_can_be_hit(tmp_path, held):
    async with facing_opa(tmp_path, all_wild(options=f"packs = 2\nhand_size = {held}")) as (screen, _):
        cards = sorted(screen.view.hand)
        assert all(screen.spot(at) for at in range(held))
        assert held <= 17 or all(card_label(EN, card) in screen.part("hand") for card in cards)
        await screen.click_card(held - 1)
        assert screen.view.top is cards[-1]


async def test_a_hand_beyond_the_screen_is_paged(tmp_path):
    async with facing_opa(tmp_path, all_wild(options="packs = 2\nhand_size = 45")) as (screen, _):
        last = max(screen.view.hand)
        await screen.click("7 more")
        await screen.click_card(44)
        assert screen.view.top is last


async def test_ten_players_all_have_a_name_and_a_count(tmp_path):
    async with local(tmp_path, all_wild(), [f"Kind {n}" for n in range(10)], []) as screen:
        assert all(f"Kind {n}" in screen.part("seats") for n in range(10))
        assert screen.part("seats").count("8 ▮") == 10


async def test_names_and_rule_names_are_never_markup(tmp_path):
    rules = pesten.parse_rules(
        'name = "[/x][@click=quit]"\nhand_size = 1\n[cards.any]\nname = "[/i]"\nwild = true'
    )
    async with local(tmp_path, rules, ["[/b]{0}", "[red]山田"], [], rounds=1) as screen:
        assert "Pass the keyboard to [red]山田" in screen.text
        assert "[/x][@click=quit]" in screen.part("title")
        await screen.press("enter", "r")
        assert "[/x][@click=quit]" in screen.part("page")
        await screen.press("s")
        assert "[/b]{0}" in screen.part("page")
        await screen.press("escape", "tab")
        assert "[/i]" in screen.part("hand")
        await screen.press("enter", "l")
        assert "[red]山田 plays" in screen.part("page")


async def test_pages_open_by_key_or_click_and_no_card_is_played_from_behind_one(tmp_path):
    async with facing_opa(tmp_path, all_wild()) as (screen, _):
        await screen.click("R Rules")
        before = screen.part("page")
        await screen.press("pagedown", "1", "d")
        assert screen.part("page") != before
        await screen.press("question_mark")
        assert "Keys" in screen.part("page")
        await screen.press("enter")
        assert screen.view.moves_made == 0
        assert "▶Anna" in screen.text


@pytest.mark.parametrize("size", [(1, 1), (20, 6), (45, 14), (60, 20), (200, 60)])
async def test_a_card_can_be_played_at_any_size(tmp_path, size):
    async with facing_opa(tmp_path, all_wild('"demand suit"')) as (screen, _):
        await screen.pilot.resize_terminal(*size)
        await screen.press("r", "escape", "enter", "enter")
        assert screen.view.counts == (7, 8)


async def test_no_color_leaves_no_colour_and_still_marks_the_cursor(tmp_path, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with facing_opa(tmp_path) as (screen, _):
        styles = {part.style for row in screen.app.screen._compositor.render_strips() for part in row}
        colours = {colour for style in styles if style for colour in (style.color, style.bgcolor) if colour}
        assert all(colour.is_default for colour in colours)
        assert "┃" in screen.part("hand")


async def test_a_moment_is_reported_once_it_is_on_the_screen(tmp_path, monkeypatch):
    async with facing_opa(tmp_path, all_wild()) as (screen, _):
        shown = []
        monkeypatch.setattr(screen.app.keyboard.holder, "shown", lambda moment: shown.append(moment.seq))
        await screen.press("enter")
        await screen.until(lambda: screen.now.seq in shown)
        assert shown == sorted(shown)


async def test_a_lost_connection_is_shown_and_offers_no_moves(tmp_path):
    async with facing_opa(tmp_path, all_wild()) as (screen, _):
        screen.app.keyboard.holder._went_offline()
        await screen.press("enter")
        assert "No connection" in screen.part("title")
        assert screen.view.moves_made == 0


async def test_a_table_that_is_gone_is_raised_after_the_screen_has_closed(tmp_path, monkeypatch):
    run = terminal_app.TableApp.run_async
    monkeypatch.setattr(terminal_app.TableApp, "run_async", lambda app: run(app, headless=True))
    async with online(tmp_path) as room:
        anna = await room.enter("Anna")
        asyncio.get_running_loop().call_soon(anna._failed, PestenError("table.locked"))
        with pytest.raises(PestenError) as raised:
            await terminal_app.run_table(room.party(anna), EN)
        assert raised.value.reason == "table.locked"


async def test_t_shows_a_hint_where_the_table_allows_it(tmp_path):
    async with facing_opa(tmp_path, all_wild(), hints=True) as (screen, _):
        assert "T hint" in screen.text
        await screen.press("t")
        await screen.until(lambda: "Hint: play" in screen.text)
        assert any(card_name(EN, card) in screen.app.notice for card in screen.view.hand)


async def test_a_hint_is_gone_before_the_next_person_gets_the_keyboard(tmp_path):
    async with local(tmp_path, all_wild(), humans=("Anna", "Bob"), bots=()) as screen:
        await screen.press("enter", "t")
        await screen.until(lambda: "Hint: play" in screen.text)
        await screen.press("2")
        await screen.until(lambda: "Pass the keyboard" in screen.text)
        assert "Hint" not in screen.text
