import pytest

import pesten
from pesten.engine.turn.flow import MOST_MOVES
from pesten.language.catalogue import Words
from pesten.language.conditions import condition_text
from pesten.language.sheet import Line, rule_sheet, sheet_text
from tests.tabletop import house, position

NL, EN = Words("nl"), Words("en")
SETTING_UP, TURN, SPECIAL, LAST_CARD, WINNING, DIFFERENCES = range(6)


def lines(rules, section, words=EN):
    rules = pesten.load_rules(rules) if isinstance(rules, str) else rules
    return list(rule_sheet(words, rules, pesten.load_rules("standaard")).sections[section].lines)


def texts(rules, section, words=EN):
    return [line.text for line in lines(rules, section, words)]


def said_of(cards, rules, words=EN):
    return " ".join(line.text for line in lines(rules, SPECIAL, words) if line.cards == cards)


@pytest.mark.parametrize("words", [NL, EN], ids=["nl", "en"])
def test_the_standard_sheet_reads_as_agreed(words, request):
    standard = pesten.load_rules("standaard")
    golden = request.path.with_name(f"sheet_standaard_{words.lang}.txt").read_text("utf-8")
    assert sheet_text(words, standard, standard, 100) + "\n" == golden


def test_a_card_line_has_its_cards_rhyme_and_mark():
    assert lines("standaard", SPECIAL, NL)[0] == Line(
        "De volgende speler pakt twee kaarten en is daarna gewoon aan de beurt.",
        "2",
        "Twee zit niet mee",
        "+2",
        ("2H",),
    )


def test_a_victim_is_promised_a_turn_only_if_no_rule_takes_it_away():
    rules = house('[cards."red 2"]\neffects = ["skip"]')
    assert said_of("2", rules) == "The next player draws two cards."
    assert "If several rules cover a card, they all apply, from top to bottom." in texts(rules, SPECIAL)
    assert said_of("Joker", "extra", NL).endswith("pakt vijf kaarten en slaat een beurt over.")


def test_the_sheet_says_which_penalties_can_be_answered():
    rules = house('[cards.2]\neffects = ["draw 2", { answer = "add", on = "2" }]')
    assert said_of("2", rules).endswith(
        "You may use this to pass on the penalty cards from a 2. "
        "The next player then faces all the penalties added together."
    )
    assert any(text.endswith("Nothing answers a missed turn.") for text in texts(rules, SPECIAL))


def test_a_skip_and_a_draw_are_one_penalty_in_either_order():
    rules = house('[cards.2]\neffects = ["skip", "draw 2", "answer pass"]')
    assert said_of("2", rules).startswith("The next player draws two cards and misses a turn.")
    assert said_of("2", rules).endswith("gives no such penalty of its own, nor what follows it.")


def test_a_joker_without_a_rule_is_explained():
    explained = "A Joker may go on anything, and any card may follow a Joker."
    assert explained in texts(house("jokers = 1"), TURN)
    assert explained not in texts(house('jokers = 1\n[cards.joker]\neffects = ["demand suit"]'), TURN)


def test_special_cards_are_listed_where_a_rule_asks_for_them():
    rules = house('[cards.special]\nnever = "last card"')
    assert "The special cards are: 2, 7, 8 and Jack." in texts(rules, SPECIAL)
    banned = Line("You may not go out on this card.", "Special card", "", "✗", ("2H", "7S", "8C"))
    assert banned in lines(rules, LAST_CARD)
    assert "You may go out on any card." not in texts(rules, LAST_CARD)


def test_the_list_of_special_cards_has_no_range_that_could_be_misread():
    rules = house('first_card = "ordinary"\n[cards."9-ace, 5H, 5C"]\neffects = ["skip"]')
    listed = "2, 7, 8, 9, 10, Boer, Vrouw, Heer, Aas, Klaveren 5 en Harten 5"
    assert f"De pestkaarten zijn: {listed}." in texts(rules, SPECIAL, NL)


def test_the_sheet_gives_the_number_of_moves_at_which_the_engine_stops_a_round():
    assert any(f"after {MOST_MOVES:,} moves" in text for text in texts("standaard", WINNING))
    assert any(f"na {MOST_MOVES:_} zetten".replace("_", ".") in t for t in texts("standaard", WINNING, NL))


@pytest.mark.parametrize(
    ("again", "extra_cards"),
    [("again = 1", 3), ('again = 1, if = "not extra card"', 1), ('again = 1, acts = "first"', 1)],
)
def test_the_sheet_says_so_exactly_when_an_ordinary_extra_card_goes_on(again, extra_cards):
    rules = house(f'[cards.any]\neffects = [{{ {again}, cards = "same rank" }}]')
    game = position("6H", ["9H 9S 9D 9C 3S 4S", "KC 4C"], rules=rules)
    for card in ("9H", "9S", "9D", "9C"):
        if game.turn == 0:
            game.apply(0, card)
    assert len(game.discard) == 2 + extra_cards
    assert ("the count starts afresh" in said_of("Any card", rules)) == (extra_cards > 1)
    assert any(text.startswith("An ordinary card that comes under") for text in texts(rules, SPECIAL))


@pytest.mark.parametrize(("cards", "unmatched"), [("red", True), ("one higher", True), ("same suit", False)])
def test_the_sheet_says_when_an_extra_card_need_not_fit(cards, unmatched):
    rules = house(f'[cards.7]\neffects = [{{ again = 1, cards = "{cards}" }}]')
    assert ("It does not have to fit." in said_of("7", rules)) == unmatched


def test_a_table_without_special_cards_says_so():
    rules = pesten.parse_rules('[cards.2]\nnever = "last card"')
    assert texts(rules, SPECIAL) == ["No card has an effect."]


def test_points_are_listed_as_the_engine_counts_them():
    points = "[cards.jack]\npoints = 50\nmultiplier = 2\n[cards.special]\npoints = 20"
    winning = texts(house(f'score = "winner points"\n{points}'), WINNING)
    assert (
        "A Jack is worth 50 points. A 2, a 7 or an 8 is worth 20 points. An Ace is worth 11 points. "
        "A Queen or a King is worth 10 points. The other cards are worth the number on them."
    ) in winning
    assert "If the winner goes out on a Jack, the points count double." in winning
    assert texts(house(points), DIFFERENCES) == ["Nothing: this is the standard game."]


def test_tables_with_too_few_cards_are_named():
    assert "Voor zeven of meer spelers zijn er te weinig kaarten." in texts(
        house("packs = 1"), SETTING_UP, NL
    )


def test_a_rule_for_cards_outside_the_pack_is_left_out():
    assert said_of("2", house("lowest_rank = 7\nhand_size = 4")) == ""


def test_only_what_differs_is_listed():
    differences = lines(house('hand_size = 7\nwith = ["king"]'), DIFFERENCES)
    assert [line.cards or line.text for line in differences] == ["Everyone gets seven cards.", "King"]


def test_a_rule_that_was_taken_away_is_a_difference():
    assert lines(house('without = ["8"]'), DIFFERENCES) == [
        Line("This rule does not apply here: ‘The next player misses a turn.’", "8")
    ]


def test_a_rule_that_lost_some_of_its_cards_is_a_difference_for_those():
    rules = house('[cards.8]\nexcept = "red"')
    assert [line.cards for line in lines(rules, DIFFERENCES)] == ["Red 8"]


def test_keys_names_and_the_way_of_writing_make_no_difference():
    rules = house(
        'without = ["2"]\n'
        '[cards.one]\ncards = "red 2"\nname = "Au"\neffects = ["draw 2"]\n'
        '[cards.other]\ncards = "2 except red"\neffects = [{ draw = 2, who = "next" }]'
    )
    assert texts(rules, DIFFERENCES, NL) == ["Niets: dit is het standaardspel."]


def test_a_familys_own_words_stay_as_they_are():
    rules = house('name = "{name} %s"\n[cards.5]\nname = "[b]{0}"\neffects = [{ say = "zing {who}" }]')
    text = sheet_text(NL, rules, rules, 200)
    assert text.startswith("Spelregels: {name} %s\n")
    assert "- 5 ([b]{0}): Je krijgt de opdracht ‘zing {who}’." in text


@pytest.mark.parametrize("width", [20, 40, 80])
def test_the_text_keeps_to_its_width(width):
    text = sheet_text(NL, pesten.load_rules("populair"), pesten.load_rules("standaard"), width)
    assert max(map(len, text.splitlines())) <= width


@pytest.mark.parametrize(
    ("condition", "dutch", "english"),
    [
        ('"last card"', "als het je laatste kaart is", "if it is your last card"),
        ('"top is ace"', "als er een Aas bovenop ligt", "if an Ace is on top"),
        ('"not top is 5H"', "als er geen Harten 5 bovenop ligt", "if no 5 of Hearts is on top"),
        ('"not 2 players"', "als jullie met drie of meer spelers zijn", "if there are three or more players"),
        (
            '["pending", "top is black jacks"]',
            "als er een straf op je wacht en er een zwarte Boer bovenop ligt",
            "if you are facing a penalty and a black Jack is on top",
        ),
    ],
)
def test_a_condition_is_a_subordinate_clause(condition, dutch, english):
    rules = house(f"[cards.5]\nnever = {condition}")
    never = rules.card_rules[-1].never
    assert (condition_text(NL, never), condition_text(EN, never)) == (dutch, english)
