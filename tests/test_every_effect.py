"""What holds for every declared effect, so also for one that is added."""

from dataclasses import replace

import pytest

import pesten
from pesten.engine.events import Fired, Played
from pesten.language.badges import badges, card_help
from pesten.language.catalogue import LANGUAGES, Words, topic
from pesten.language.story import Storyteller
from pesten.rulefile.effects import effect_text
from pesten.rules.effects import EFFECTS, Again, BaseEffect
from pesten.rules.keys import keys_of
from tests.effects import EXAMPLES
from tests.engine.checker import check_round
from tests.tabletop import house, play, position

THREE = pesten.Card.parse("3H")
each_effect = pytest.mark.parametrize("effect", EXAMPLES.values(), ids=list(EXAMPLES))


def on_the_three(*effects):
    return house(f"[cards.3]\neffects = [{', '.join(map(effect_text, effects))}]")


def after_the_three(*effects):
    """Until it is someone's ordinary turn again, or an extra card is asked for."""
    hands = ["2H 9S 9D", "3H 10S QS 10D", "5C 6C 7D"]
    game = position("6H", hands, "4C 4D 4H 4S 5D 5H 5S 6S", on_the_three(*effects), under="KD KS")
    play(game, "2H", "3H")
    while game.view(None).phase not in (pesten.Phase.PLAY, pesten.Phase.AGAIN, pesten.Phase.ANSWER):
        play(game, str(game.legal_moves(game.turn)[0]))
    return game


def test_every_effect_is_in_the_union_and_has_a_sign_of_its_own():
    assert set(BaseEffect.__subclasses__()) == set(EFFECTS.values())
    assert len({kind.sign for kind in EFFECTS.values()}) == len(EFFECTS)


@each_effect
@pytest.mark.parametrize("lang", LANGUAGES)
def test_it_has_its_words_for_the_editor(effect, lang):
    texts = topic(lang, "effects")["part"].get(effect.word, {})
    assert {"title", "about", "sentence", *keys_of(type(effect))} - set(texts) == set()


@each_effect
def test_a_last_card_asks_nothing_of_its_empty_hand_and_empty_piles_break_no_line(effect):
    rules = replace(on_the_three(effect), last_card_acts=True, reshuffle=False)
    game = position("6H", ["3H", "5C 6C", "7D 8D"], "", rules)
    play(game, "3H")
    assert game.view(None).phase is not pesten.Phase.GIVE
    assert [line for line in Storyteller(Words("en"), rules, "ABC").tell(game.events) if "  " in line] == []


@each_effect
def test_it_is_read_as_it_was_written(effect):
    assert on_the_three(effect).card_rules[-1].effects == (effect,)


@each_effect
@pytest.mark.parametrize("lang", LANGUAGES)
def test_its_card_has_a_badge_and_a_line_of_help(effect, lang):
    assert effect.sign in badges(on_the_three(effect), 3)[THREE] or effect.word == "give turn"
    assert card_help(Words(lang), on_the_three(effect), 3, THREE)


@each_effect
@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_story_tells_what_it_did(effect, lang):
    def story(game):
        told = [event for event in game.view(None).history if not isinstance(event, Fired | Played)]
        return Storyteller(Words(lang), game.rules, "ABC").tell(told)

    game = after_the_three(effect)
    if isinstance(effect, Again):  # which is a question, and not something that happens
        assert game.view(None).phase is pesten.Phase.AGAIN
    else:
        assert story(game) != story(after_the_three())


@each_effect
def test_no_card_is_lost_or_seen_and_every_bot_plays_it(effect):
    rules = house(f'[cards.often]\ncards = "3-6"\neffects = [{effect_text(effect)}]')
    check_round(rules, 3, seed=1, closeness=0.1)
    game = pesten.Round.deal(rules, 3, seed=2)
    pesten.play_round(game, [pesten.bots.Hard(1, 4), pesten.load_bot("normal"), pesten.load_bot("easy", 1)])
    assert game.result.places
