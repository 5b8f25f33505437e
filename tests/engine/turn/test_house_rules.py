"""What people play, as rule files: rules 1 to 25, on setting up, penalties, drawing and knocking."""

import pytest

import pesten
from pesten.engine import events
from tests.engine.house import STACKING, counts, table
from tests.tabletop import cards, hand, house, legal, play


def deal_until(text, wanted, players=3):
    """The first seeded deal whose first turned-up card is of this rank."""
    rules = house(text)
    deals = (pesten.Round.deal(rules, players, seed=seed) for seed in range(1000))
    return next(game for game in deals if str(game.discard[0].rank) == wanted)


@pytest.mark.parametrize(
    ("size", "players", "dealt"), [("7", 3, 7), ('{ 2 = 6, "3+" = 4 }', 2, 6), ('{ 2 = 6, "3+" = 4 }', 5, 4)]
)
def test_1_another_number_of_cards_is_dealt(size, players, dealt):
    assert counts(pesten.Round.deal(house(f"hand_size = {size}"), players, seed=1)) == (dealt,) * players


def test_2_a_draw_penalty_is_answered_with_another_and_the_sum_moves_on():
    game = table(STACKING, "2H 9S 9C", "2C 4H 4D", "KC KD")
    play(game, "2H")
    assert legal(game, 1) == cards("2C draw")
    play(game, "2C")
    assert (game.view(0).penalty.seat, game.view(0).penalty.draw) == (2, 4)
    play(game, "draw")
    assert counts(game) == (2, 2, 6)


def test_3_twos_and_jokers_stack_on_each_other():
    text = f'jokers = 2\n{STACKING}[cards.joker]\neffects = ["draw 5", "answer add"]'
    game = table(text, "2H 9S 9C", "JOKER 4H 4D", "2C KC KD")
    play(game, "2H", "JOKER", "2C", "draw")
    assert counts(game) == (11, 2, 2)


def test_4_only_the_same_kind_stacks():
    text = """jokers = 2
        [cards.2]
        effects = ["draw 2", { answer = "add", on = "2" }]
        [cards.joker]
        effects = ["draw 5", { answer = "add", on = "same rank" }]"""
    for first, answer in [("2H", "2C"), ("JOKER", "JOKER")]:
        game = table(text, "2H JOKER 9C", "JOKER 2C 4D")
        play(game, first)
        assert legal(game, 1) == cards(f"{answer} draw")


def test_5_the_victim_still_plays_afterwards():
    game = table(STACKING, "2H 9S 9C", "4H 4D", "KC KD")
    play(game, "2H", "draw")
    assert (game.turn, legal(game, 1)) == (1, ["4H"])


@pytest.mark.parametrize("effects", ['"draw 2", "skip", "answer add"', '"answer add", "skip", "draw 2"'])
def test_6_the_victim_loses_the_turn_and_whoever_answered_does_not(effects):
    game = table(f"[cards.2]\neffects = [{effects}]", "2H 9S 9C", "2C 4H 4D", "KC KD")
    play(game, "2H", "2C", "draw")
    assert (counts(game), game.turn, game.view(0).skips) == ((2, 2, 6), 0, (0, 0, 0))


def test_7_the_ace_reverses():
    game = table('[cards.aas]\nname = "Aas draai"\neffects = ["reverse"]', "AH 9S 9C", "4H 4D", "KC KD")
    play(game, "AH")
    assert game.turn == 2


@pytest.mark.parametrize(("others", "following"), [(["4H 4D"], 0), (["4H 4D", "KC KD"], 2)])
def test_8_with_two_players_the_ace_gives_another_turn(others, following):
    text = '[cards.ace]\neffects = ["reverse", { give_turn = "self", if = "2 players" }]'
    game = table(text, "AH 9S 9C", *others)
    play(game, "AH")
    assert (game.turn, game.view(0).phase) == (following, pesten.Phase.PLAY)


@pytest.mark.parametrize(
    ("drawn_card", "stock", "choices"),
    [("may play", "3H", "3H pass"), ("must play", "3H", "3H"), ("must play", "3C", "pass")],
)
def test_9_a_drawn_card_that_fits_may_or_must_be_played(drawn_card, stock, choices):
    game = table(f'drawn_card = "{drawn_card}"', "9S 9C", "4H 4D", stock=stock)
    play(game, "draw")
    assert legal(game, 0) == cards(choices)
    play(game, choices.split()[0])
    assert game.turn == 1


def test_10_going_out_on_a_special_card_is_refused():
    text = '[cards.special]\nnever = "last card"'
    assert [legal(table(text, held, "4H"), 0) for held in ("8H", "8H 9S", "3H")] == [["draw"], ["8H"], ["3H"]]


@pytest.mark.parametrize("price", [1, 2, 5, 10])
def test_10_going_out_on_a_special_card_has_a_price_that_nobody_is_forced_to_pay(price):
    game = table(f'[cards.special]\nnever = "last card"\nprice = {price}', "8H", "4H 4D", "KC KD")
    assert legal(game, 0) == cards("8H draw")
    play(game, "8H")
    assert (counts(game)[0], game.turn, game.owes_knock(0)) == (price, 2, price == 1)


@pytest.mark.parametrize(
    ("packs", "players", "total"),
    [("2", 2, 104), ('{ "2-3" = 1, "4+" = 3 }', 3, 52), ('{ "4+" = 3 }', 4, 156)],
)
def test_11_more_packs(packs, players, total):
    assert len(pesten.Round.deal(house(f"packs = {packs}"), players, seed=1).shuffles[0]) == total


def test_12_the_jack_is_wild_and_still_names_the_suit():
    game = table("[cards.boer]\nwild = true", "JC 9S 9C", "4H 4D")
    play(game, "JC:D")
    assert legal(game, 1) == ["4D"]


@pytest.mark.parametrize("penalty", [2, 5])
def test_13_a_missed_knock_has_another_price(penalty):
    game = table(f"knock_penalty = {penalty}", "3H 9S", "4H 4D")
    play(game, "3H")
    game.apply(0, "forget")
    assert counts(game)[0] == 1 + penalty


def test_14_a_false_knock_is_punished_but_a_repeated_one_is_not():
    game = table("false_knock_penalty = 2", "3H 9S", "4H 4D 4C")
    play(game, "3H!")
    game.apply(0, "knock")
    play(game, "4H!")
    assert counts(game) == (1, 4)


def test_14_a_late_knock_is_not_punished_twice():
    game = table("false_knock_penalty = 2", "7H 3H", "4H 4D")
    play(game, "7H", "3H!")
    assert counts(game) == (4, 2)


def test_15_a_missed_knock_is_punished_only_when_the_last_card_is_played():
    game = table('knock = "last card"', "3H 9H", "4H 4D 4C")
    play(game, "3H", "4H")
    assert game.apply(0, "forget") == []
    play(game, "9H")
    assert (game.over, counts(game)[0]) == (False, 4)


def test_16_a_missed_knock_is_punished_only_if_it_is_caught():
    game = table('knock = "catch"', "3H 9H", "4H 4D 4C")
    play(game, "3H", "4H", "forget")
    caught = game.copy()
    assert caught.apply(1, "catch:0")[0] == events.Caught(0, by=1)
    play(game, "9H")
    assert (counts(caught)[0], game.winner) == (5, 0)


def test_17_after_a_seven_play_or_draw():
    text = '[cards.7]\neffects = [{ again = 1, or = "draw" }]'
    able, stuck = table(text, "7H 3H 9S", "4H 4D"), table(text, "7H 9C 9S", "4H 4D")
    play(able, "7H")
    play(stuck, "7H", "draw")
    assert legal(able, 0) == ["3H"]
    assert (counts(stuck), stuck.turn) == ((3, 2), 1)


@pytest.mark.parametrize("rank", ["K", "8", "A"])
def test_18_a_card_gives_another_turn(rank):
    game = table(f'[cards.{rank}]\neffects = ["give turn self"]', f"{rank}H 9C 9S", "4H 4D", "KC KD")
    play(game, f"{rank}H")
    assert legal(game, 0) == ["draw"]
    play(game, "draw")
    assert game.turn == 1


def test_19_after_a_joker_the_last_victim_names_the_suit():
    text = 'jokers = 2\n[cards.joker]\neffects = ["draw 5", "answer add", { demand = "suit", who = "next" }]'
    game = table(text, "JOKER 9C 9S", "JOKER 4H 4D", "KC KD")
    play(game, "JOKER", "JOKER", "draw")
    assert (counts(game)[2], legal(game, 2)) == (12, cards("suit:C suit:D suit:H suit:S"))
    play(game, "suit:D")
    assert legal(game, 2) == cards("KD 9D 2D")


def test_20_whoever_laid_the_last_joker_plays_on():
    text = 'jokers = 2\n[cards.joker]\neffects = ["draw 5", "answer add", "give turn self"]'
    game = table(text, "JOKER 9C 9S", "JOKER 4H 4D", "KC KD")
    play(game, "JOKER", "JOKER", "draw")
    assert legal(game, 1) == cards("4H 4D")


def test_21_the_first_card_acts_as_if_the_dealer_had_played_it():
    two, seven, eight, jack = (deal_until('first_card = "acts"', rank) for rank in "278J")
    assert (counts(two), two.turn, eight.turn) == ((8, 10, 8), 1, 2)
    assert "pass" in legal(seven, 0)
    assert legal(jack, 0) == cards("suit:C suit:D suit:H suit:S")


def test_22_a_special_first_card_is_replaced_until_an_ordinary_one_shows():
    game = deal_until('first_card = "ordinary"', "2")
    special = [str(card.rank) in ("2", "7", "8", "J") for card in game.discard]
    assert special == [True] * (len(special) - 1) + [False]
    assert (counts(game), game.turn) == ((8, 8, 8), 1)


def test_23_without_a_first_card_the_first_player_opens_with_any_ordinary_card():
    text = 'first_card = "none"\n[cards.special]\nnever = "no top card"'
    assert pesten.Round.deal(house(text), 3, seed=1).discard == []
    game = table(text, "2H 9C 4H", "2C 4D", top="")
    assert legal(game, 0) == cards("9C 4H")
    play(game, "9C")
    assert legal(game, 1) == ["2C"]


def test_24_drawing_by_choice():
    assert legal(table('draw_when = "choice"', "3H 9S", "4H"), 0) == cards("3H draw")


def test_25_draw_until_a_card_fits():
    game = table('draw_count = "until fits"', "9S 9C", "4H", stock="3C 5C 6S 3H")
    play(game, "draw")
    assert hand(game, 0) == cards("9S 9C 3C 5C 6S")
