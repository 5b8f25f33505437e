from pesten.engine.events import seen_by
from pesten.language.catalogue import Words
from pesten.language.story import Storyteller
from tests.tabletop import house, play, position

NAMES = ["Anna", "Bob", "{Cas}"]


def story(game, *moves, you=None, lang="nl", spoken=False):
    events = [seen_by(event, you) for event in play(game, *moves)]
    return Storyteller(Words(lang), game.rules, NAMES, you, spoken).tell(events)


def two():
    return position("6H", ["2H 9S 5D", "2C 4D"], "3C 5C QS")


def test_a_special_card_is_told_with_its_rhyme():
    assert story(two(), "2H") == ["Anna speelt ♥2. Twee zit niet mee!", "Bob pakt 2 kaarten."]


def test_you_hear_which_cards_you_drew():
    assert story(two(), "2H", you=1, lang="en") == [
        "Anna plays ♥2. Two, tough on you!",
        "You draw ♣3 and ♣5.",
    ]


def test_a_screen_reader_gets_cards_in_words():
    game = position("6C", ["JC 9S 5D", "2C 4D"])
    assert story(game, "JC:D", you=0, spoken=True) == [
        "Je speelt Klaveren Boer. Boer draait iedereen een loer!",
        "Je vraagt ruiten.",
    ]


def test_nobody_is_reminded_of_a_knock():
    game = position("6H", ["9H 3S", "4H 5D"], "3C 5C QS 9D 2D")
    assert story(game, "9H", you=0) == ["Je speelt ♥9."]


def test_a_familys_own_name_and_instruction_are_told_as_written():
    rules = house('[cards.5]\nname = "Vijf {0} stijf"\neffects = [{ say = "Zing {name}", who = "others" }]')
    assert story(position("6H", ["5H 3S 4S", "4H", "5D"], rules=rules), "5H", you=1) == [
        "Anna speelt ♥5. Vijf {0} stijf!",
        "Opdracht voor jou en {Cas}: Zing {name}!",
    ]


def test_a_shown_hand_is_only_told_to_those_who_see_it():
    rules = house('[cards.5]\neffects = [{ reveal = "next", to = "self" }]')
    told = [
        story(position("6H", ["5H 3S 4S", "4H KC", "5D"], rules=rules), "5H", you=you)[1] for you in range(3)
    ]
    assert told == [
        "Bob laat aan jou zien: ♣H en ♥4.",
        "Je laat je kaarten zien aan Anna.",
        "Bob laat alle kaarten zien aan Anna.",
    ]


def test_a_round_without_a_winner_says_why():
    assert story(position("6H", ["3S", "4D"]), "draw", "draw", lang="en")[-1] == (
        "Nobody can play or draw any more. This round has no winner."
    )
