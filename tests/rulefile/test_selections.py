import pytest

from pesten import RulesError
from pesten.cards import cards_in
from pesten.rulefile import preset
from pesten.rulefile.selections import cards_from, cards_text
from pesten.rules.reach import Reaches, played_cards
from tests.tabletop import cards


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("black jacks", "JC JS"),
        ("red 2-3", "2D 2H 3D 3H"),
        ("hearts 3 or lower, joker", "2H 3H JOKER"),
        ("spades queen or higher", "QS KS AS"),
        ("clubs courts", "JC QC KC"),
        ("red special except 7, 8", "2D 2H JD JH"),
        ("not red, black", "JOKER"),
    ],
)
def test_a_selection_covers_its_cards(text, expected):
    covered = played_cards(Reaches(preset("standaard")).played(cards_from(text)))
    assert sorted(map(str, cards_in(covered))) == cards(expected)


@pytest.mark.parametrize(
    "spellings",
    [
        "jack|Jack|JACKS|boer|Boeren|B|j|de boer",
        "queen|vrouw|V|Q|vrouwen|dame",
        "ace|A|aas|azen",
        "2|two|twee|tweeën|Tweee\u0308n|2's|2’s",
        "hearts 5|harten 5|Harten-5|harten_vijf|hartenvijf|harten5|♥5|♥️ 5|5♥|5H|5h",
        "hearts 5|five of hearts|5-of-hearts|5 van harten",
        "spades king|♠H|schoppen H|HS|KS|schoppenheer",
        "hearts king|KH|HH|♥H",
        "spades 7|7S|7♠",
        "black jack|zwarte boeren|JC, JS|JS or JC|spades jack; clubs jack",
        "red|rood|hearts, diamonds|harten en ruiten|red cards",
        "2-5|2 – 5|2 to 5|2-to-5|2 t/m 5|2 tot en met 5|2..5|5 or lower|5 of lager|5-or-lower|5, 4, 3, 2",
        "10-ace|10 or higher|10+|tien of hoger",
        "jack-king|B-H|courts|face cards|plaatjes",
        "any except 7|not 7|not-7|niet 7|alle kaarten behalve zevens",
        "same suit neighbouring rank|Neighboring-Rank same_suit",
    ],
)
def test_all_spellings_are_the_same_cards_and_are_written_as_the_first(spellings):
    first, *others = spellings.split("|")
    assert {text: cards_text(cards_from(text)) for text in others} == dict.fromkeys(others, first)
    assert {cards_from(text) for text in others} == {cards_from(first)}


def test_a_list_unites_and_its_exceptions_apply_to_all_of_it():
    assert cards_from("7", "2") == cards_from("2, 7")
    assert cards_from("special", "not 7") == cards_from("special except 7")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("H", "letter-h"),
        ("B, V, H", "letter-h"),
        ("5 H", "letter-h"),
        ("HK", "unknown"),
        ("7s", "plural-or-spades"),
        ("red 2 or 7", "comma"),
        ("hearts or spades 5", "comma"),
        ("boer of harten", "comma"),
        ("harten 5 schoppen 6", "comma"),
        ("black hearts", "none"),
        ("red joker", "joker-suit"),
        ("ace-5", "range"),
        ("10-joker", "range"),
        ("11", "unknown"),
        ("٧", "unknown"),
        ("cards", "unknown"),
        ("2-", "unknown"),
        ("-5", "unknown"),
        ("7 or", "unknown"),
    ],
)
def test_what_is_ambiguous_or_no_card_is_refused(text, reason):
    with pytest.raises(RulesError) as caught:
        cards_from(text)
    assert caught.value.reason == f"rulefile.cards.{reason}"
