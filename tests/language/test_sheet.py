import re

import pytest

import pesten
from pesten.language.catalogue import Words
from pesten.language.changes import changes
from pesten.language.conditions import condition_text
from pesten.language.sheet import Line, rule_sheet, sheet_text
from tests.known_rules import presets_with_extras, recipes
from tests.tabletop import house, position

NL, EN = Words("nl"), Words("en")
SETTING_UP, TURN, SPECIAL, LAST_CARD, WINNING, DIFFERENCES = range(6)


def lines(rules, section, words=EN):
    rules = pesten.load_rules(rules) if isinstance(rules, str) else rules
    return list(rule_sheet(words, rules, pesten.load_rules("standaard")).sections[section].lines)


def texts(rules, section, words=EN):
    return [line.text for line in lines(rules, section, words)]


def said(rules, section, words=EN):
    return " ".join(texts(rules, section, words))


def whole(rules):
    return " ".join(said(rules, section) for section in range(DIFFERENCES))


def changed(rules, before=None, words=EN):
    return [(line.cards, line.text) for line in changes(words, rules, before or house(""))]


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
        "You may use this to add to the penalty cards from a 2 and pass the total on."
    )
    assert any(text.endswith("Nothing answers a missed turn.") for text in texts(rules, SPECIAL))


def test_a_skip_and_a_draw_are_one_penalty_in_either_order():
    rules = house('[cards.2]\neffects = ["skip", "draw 2", "answer pass"]')
    assert said_of("2", rules).startswith("The next player draws two cards and misses a turn.")
    assert said_of("2", rules).endswith("gives no such penalty of its own, nor what follows it.")


def test_a_joker_without_a_rule_is_explained():
    explained = "A Joker may go on anything, and any card may follow a Joker."
    assert explained in said(house("jokers = 1"), TURN)
    assert explained not in said(house('jokers = 1\n[cards.joker]\neffects = ["demand suit"]'), TURN)


def test_special_cards_are_listed_where_a_rule_asks_for_them():
    rules = house('[cards.special]\nnever = "last card"')
    assert "The special cards are" not in said(rules, SPECIAL)  # they are the ones that stand there
    with_joker = house('jokers = 1\n[cards.special]\nnever = "last card"')
    assert "The special cards are: 2, 7, 8, Jack and Joker." in texts(with_joker, SPECIAL)
    banned = Line("You may not go out on this card.", "Special card", "", "✗", ("2H", "7S", "8C"))
    assert banned in lines(rules, LAST_CARD)
    assert "You may go out on any card." not in said(rules, LAST_CARD)


def test_the_list_of_special_cards_has_no_range_that_could_be_misread():
    rules = house('jokers = 1\nfirst_card = "ordinary"\n[cards."9-ace, 5H, 5C"]\neffects = ["skip"]')
    listed = "2, 7, 8, 9, 10, Boer, Vrouw, Heer, Aas, Joker, Klaveren 5 en Harten 5"
    assert f"De pestkaarten zijn: {listed}." in texts(rules, SPECIAL, NL)


@pytest.mark.parametrize(
    ("rules", "sentence"),
    [
        ('[cards.special]\nnever = "last card"', "go out on has no effect"),
        ('[cards.special]\nnever = "last card"\nprice = 2', "go out on has no effect"),
        ('without = ["2", "7", "8", "jack"]', "turned up has no effect"),
        ("score_limit = 3", "A tie"),
        ('score = "winner points"\nscore_limit = 100', "A tie"),
        ("[cards.jack]\nwild = true", "A Jack may follow too"),
    ],
)
def test_a_sentence_of_the_standard_sheet_goes_when_its_case_cannot_arise(rules, sentence):
    assert sentence in whole(house(""))
    assert sentence not in whole(house(rules))


@pytest.mark.parametrize(
    ("rule", "sentence", "cannot", "can"),
    [
        ('effects = ["answer cancel"]', "cancel", 'without = ["2"]', ""),
        ('wild = "draw pending"\neffects = ["answer pass"]', "on anything", 'without = ["2"]', ""),
        ('effects = [{ answer = "pass", to = "both" }]', "a missed turn", 'without = ["8"]', ""),
        ('effects = [{ draw = 9, if = "top is joker" }]', "nine cards", "", "jokers = 1"),
        ('effects = [{ draw = 9, if = "extra card" }]', "nine cards", 'without = ["7"]', ""),
        ('effects = [{ draw = 9, if = "7+ players" }]', "nine cards", "packs = 1", ""),
        ('effects = ["draw 9"]\nnever = "not last card"', "nine cards", "", "last_card_acts = true"),
        ('never = "no top card"', "open the round", "", 'first_card = "none"'),
        ('effects = ["reverse"]', "With two players", "hand_size = { 2 = 60 }", ""),
        ("points = 3", "nobody can play", "", "reshuffle = false"),
        ('effects = ["demand joker"]', "nobody can play", "jokers = 2", ""),
    ],
)
def test_the_sheet_tells_only_what_can_happen(rule, sentence, cannot, can):
    assert sentence in whole(house(f"{can}\n[cards.3]\n{rule}"))
    assert sentence not in whole(house(f"{cannot}\n[cards.3]\n{rule}"))


@pytest.mark.slow
@pytest.mark.parametrize("words", [NL, EN], ids=["nl", "en"])
def test_no_preset_or_recipe_says_a_line_twice_or_outgrows_a_page(words):
    for rules in [*presets_with_extras().values(), *recipes()]:
        sheet = rule_sheet(words, rules, pesten.load_rules("standaard"))
        every = [line for section in sheet.sections for line in section.lines]
        assert len({line.text for line in every}) == len(every) <= 30
        general = [text for line in every if not line.cards for text in re.split(r"(?<=\.) ", line.text)]
        assert len(set(general)) == len(general)


def test_a_card_that_works_like_another_points_to_it():
    assert said_of("Heer", "populair", NL) == "Werkt net als een 7."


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
    assert "The card that you go out on has no effect." in said(rules, LAST_CARD)


@pytest.mark.parametrize(("cards", "unmatched"), [("red", True), ("one higher", True), ("same suit", False)])
def test_the_sheet_says_when_an_extra_card_need_not_fit(cards, unmatched):
    rules = house(f'[cards.7]\neffects = [{{ again = 1, cards = "{cards}" }}]')
    assert ("It does not have to fit." in said_of("7", rules)) == unmatched


def test_a_table_without_special_cards_says_so():
    rules = pesten.parse_rules('[cards.2]\nnever = "last card"')
    assert texts(rules, SPECIAL) == ["No card has an effect."]


def test_points_are_listed_as_the_engine_counts_them():
    points = "[cards.jack]\npoints = 50\nmultiplier = 2\n[cards.special]\npoints = 20"
    winning = said(house(f'score = "winner points"\n{points}'), WINNING)
    assert (
        "A Jack is worth 50 points. A 2, a 7 or an 8 is worth 20 points. An Ace is worth 11 points. "
        "A Queen or a King is worth 10 points. The other cards are worth the number on them."
    ) in winning
    assert "If the winner goes out on a Jack, the points count double." in winning
    assert texts(house(points), DIFFERENCES) == ["Nothing: this is the standard game."]


def test_tables_with_too_few_cards_are_named():
    assert "Voor zeven of meer spelers zijn er te weinig kaarten." in said(house("packs = 1"), SETTING_UP, NL)


def test_a_rule_for_cards_outside_the_pack_is_left_out():
    assert said_of("2", house("lowest_rank = 7\nhand_size = 4")) == ""


def test_what_differs_is_named_and_not_said_again():
    rules = house('hand_size = 7\nwith = ["king"]')
    assert texts(rules, DIFFERENCES) == ["Look out for the deal. The rules are different for King."]


def test_a_rule_that_was_taken_away_is_a_difference():
    assert texts(house('without = ["8"]'), DIFFERENCES) == ["There is no rule for 8."]
    assert changed(house('without = ["8"]')) == [("8", "No longer: the next player misses a turn.")]


def test_a_rule_that_lost_some_of_its_cards_is_a_difference_for_those():
    rules = house('[cards.8]\nexcept = "red"')
    assert texts(rules, DIFFERENCES) == ["There is no rule for red 8."]
    assert [cards for cards, _ in changed(rules)] == ["Red 8"]


def test_a_proposal_lists_only_what_changes():
    assert changed(pesten.load_rules("populair"), words=NL) == [
        ("2", "Je mag hiermee strafkaarten ophogen en doorschuiven."),
        ("7 en Heer", "Je speelt meteen nog een kaart. Kun of wil je niet verder, dan moet je pakken."),
        ("Boer", "Deze kaart mag overal op."),
        (
            "Aas",
            "Met drie of meer spelers draait de speelrichting om. "
            "Met twee spelers ben je nog een keer aan de beurt.",
        ),
        (
            "Joker",
            "Deze kaart mag overal op. De volgende speler pakt vijf kaarten. "
            "Je mag hiermee strafkaarten ophogen en doorschuiven.",
        ),
        ("Pestkaart", "Als laatste kaart kost deze je twee strafkaarten."),
        ("", "Per pak doen er twee Jokers mee. Iedereen krijgt zeven kaarten."),
        (
            "",
            "Je mag ook pakken als je wel kunt spelen. "
            "Pak je een kaart die past, dan mag je die meteen spelen.",
        ),
        ("", "Klop je niet op tijd, dan pak je twee kaarten."),
    ]


@pytest.mark.parametrize(
    ("before", "after", "text"),
    [
        ('[cards.2]\neffects = ["draw 2", "skip"]', "", "No longer: the next player misses a turn."),
        ("", '[cards.2]\neffects = ["draw 3"]', "The next player draws three cards."),
        ('[cards.jack]\neffects = ["demand suit"]', "", "A Jack may follow too."),
        ('round_ends = "one left"', "", "The round ends as soon as someone is out."),
        (
            '[cards.2]\neffects = ["draw 2", "reverse"]',
            '[cards.2]\neffects = ["reverse", "draw 2"]',
            "Play changes direction. The next player draws two cards.",
        ),
    ],
)
def test_one_change_is_one_line(before, after, text):
    assert [line for _, line in changed(house(after), house(before))] == [text]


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
