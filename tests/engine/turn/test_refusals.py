import pickle

import pytest

import pesten
from pesten.language.catalogue import topic
from tests.tabletop import house, play, position

STACK = '[cards.2]\neffects = ["draw 2", "answer add"]'
SKIP_ON = '[cards.8]\neffects = ["skip", "answer pass"]'
MAY_PLAY = 'drawn_card = "may play"'
SET = '[cards.3]\neffects = [{ again = "any", cards = "same rank", smallest_set = 3 }]'
THROW = "[cards.3]\nthrow_in = true"
CHEAT = "[cards.any]\ncheat = true"
BLUFF = '[cards.3]\ncheat = { if = "holding other hearts", called_by = "next" }'


def three(effect):
    return f"[cards.3]\neffects = [{effect}]"


# House rules, the first hand, the moves so far and the refused one, and why. The top card is 6H.
# A refused move is that of the seat on turn, unless it names one.
REFUSALS = {
    "round-over": ("", "3H", "3H draw", "The round is already over"),
    "not-in-hand": ("", "3H 9S", "4H", "You do not have ♥4 in your hand"),
    "does-not-fit": ("", "3H 9S", "9S", "♠9 does not fit: play hearts or a 6"),
    "nothing-fits": (three('{ demand = "joker" }'), "3H 9S 9D", "3H KC", "♣K does not fit, and"),
    "never": ('[cards.3]\nnever = "last card"', "3H", "3H", "You may not play ♥3 "),
    "never-at-all": ("[cards.3]\nnever = true", "3H 9S", "3H", "You may never play ♥3 at this table"),
    "can-play": ("", "3H 9S", "draw", "You may not draw when you can play, and ♥3 fits"),
    "must-play": ("", "3H 9S", "pass", "You may not pass when you can play, and ♥3 fits"),
    "must-draw": ("", "9S", "pass", "You cannot play: draw a card"),
    "stock-gone": ("reshuffle = false", "9S", "draw draw draw draw", "The stock has run out"),
    "play-or-draw": ('draw_when = "choice"', "3H 9S", "pass", "You may not pass: play a card or draw one"),
    "play-or-stop": ("", "7H 9S 9D", "7H draw", "There is no need to draw now"),
    "already-drawn": (MAY_PLAY, "9S", "draw draw", "You have already drawn this turn"),
    "only-drawn": (MAY_PLAY, "9S", "draw 9S", "You may only play what you have just drawn"),
    "name-a-suit": ('jokers = 1\n[cards.joker]\neffects = ["demand suit"]', "JOKER 9S", "JOKER", "Say which"),
    "names-no-suit": ("", "3H 9S", "3H:S", "You cannot ask for a suit with ♥3 now"),
    "no-answer-draw": (STACK, "2H 9S", "2H KC", "♣K does not fit, and you have nothing that does: draw 2"),
    "no-answer-skip": (SKIP_ON, "8H 9S", "8H KC", "♣K does not fit, and you have nothing that does: miss"),
    "take-draw": (STACK, "2H 9S", "2H pass", "You may not pass: answer the penalty, or draw 2 cards"),
    "take-skip": (SKIP_ON, "8H 9S", "8H draw", "There is no need to draw: answer the penalty, or miss"),
    "choose-suit": (three('{ demand = "suit", who = "next" }'), "3H 9S", "3H KC", "Choose a suit first"),
    "choose-rank": (three('"demand rank"'), "3H 9S", "3H suit:S", "Choose a rank first"),
    "choose-player": (three('{ draw = 1, who = "chosen" }'), "3H 9S", "3H pass", "Choose a player first"),
    "choose-give": (three("{ give = 1 }"), "3H 9S 9D", "3H 9S", "First choose a card to give away"),
    "not-on-offer": (three('{ skip = 1, who = "chosen" }'), "3H 9S", "3H player:0", "You cannot choose that"),
    "nothing-to-choose": ("", "3H 9S", "suit:S", "There is nothing to choose now"),
    "already-picked": (three("{ give = 2 }"), "3H 9S 9D 9C", "3H give:9S give:9S", "You have already picked"),
    "no-catching": ("", "3H 9S", "3H catch:0", "Nobody needs to be caught at this table"),
    "nothing-to-catch": ('knock = "catch"', "3H 9S", "3H! catch:0", "There is nothing to catch"),
    "finish-set": (SET, "3H 3S 3D 9S", "3H 3S pass", "Your set is not large enough yet: play ♦3 too"),
    "set-too-small": (SET, "3H 3S 9S", "3H 3S", "Cards only go down together if there are at least"),
    "no-throwing": ("", "3H 9S", "3H throw:KC", "Cards cannot be thrown in at this table"),
    "throw-on-turn": (THROW, "3H 9S", "throw:3H", "It is your own turn, so just play your card"),
    "cannot-throw": (THROW, "3H 9S", "3H 0:throw:9S", "You cannot throw ♠9 in now"),
    "no-cheating": ("", "3H 9S", "cheat:9S", "There is no cheating at this table"),
    "no-cheat": (CHEAT, "3H 9S", "cheat:3H", "You may play ♥3 honestly"),
    "only-by-cheating": (BLUFF, "3H 9H", "3H", "You can only play ♥3 now by cheating"),
    "nothing-to-challenge": (CHEAT, "3H 9S", "challenge", "There is no card now on which to call"),
    "not-your-call": (BLUFF, "3H 9S", "3H 2:challenge", "You may not call ‘Cheat!’ on this card"),
    "challenge-first": (BLUFF, "3H 9S", "3H draw", "The last card does not count yet"),
}


def refusal_of(game, seat, move):
    before = game.view(seat if 0 <= seat < game.players else None), game.hands, game.stock, game.moves
    with pytest.raises(pesten.IllegalMove) as refusal:
        game.apply(seat, move)
    assert (game.view(before[0].seat), game.hands, game.stock, game.moves) == before
    return refusal.value


@pytest.mark.parametrize("reason", REFUSALS)
def test_a_refusal_gives_its_reason_and_changes_nothing(reason):
    text, first_hand, moves, sentence = REFUSALS[reason]
    game = position("6H", [first_hand, "KC 4D", "QC 5D"], "4C 5C QS", house(text))
    *earlier, refused = moves.split()
    play(game, *earlier)
    seat, move = (int(refused[0]), refused[2:]) if refused[1] == ":" else (game.turn, refused)
    refusal = refusal_of(game, seat, move)
    assert refusal.reason == f"move.{reason}"
    assert refusal.explain("en").startswith(sentence)
    assert refusal.explain("nl") != refusal.explain("en")


@pytest.mark.parametrize("lang", ["nl", "en"])
def test_every_reason_in_the_catalogue_is_shown_here(lang):
    assert set(topic(lang, "move")) == {*REFUSALS, "not-your-turn"}


def test_a_child_can_understand_why_a_card_does_not_fit():
    refusal = refusal_of(position("6H", ["9S 6D", "KC"]), 0, "9S")
    assert refusal.explain("nl") == "♠9 past niet: speel harten of een 6"
    assert pickle.loads(pickle.dumps(refusal)).explain("nl") == refusal.explain("nl")


def test_after_a_jack_the_reason_gives_the_named_suit():
    game = position("6H", ["JH 9S 9C", "KH 4D"], rules="extra")
    play(game, "JH:D")
    assert refusal_of(game, 1, "KH").explain("nl") == "♥H past niet: speel ruiten of een Boer"


@pytest.mark.parametrize("move", ["KC", "3H", "draw", "KC!"])
def test_out_of_turn_the_reason_says_nothing_about_cards(move):
    assert refusal_of(position("6H", ["3H 9S", "KC"]), 1, move).explain("nl") == "Je bent niet aan de beurt"


@pytest.mark.parametrize("call", ["knock", "forget", "catch:1"])
def test_no_call_is_taken_after_the_round(call):
    game = position("6H", ["3H", "KC"])
    play(game, "3H")
    assert refusal_of(game, 0, call).reason == "move.round-over"


@pytest.mark.parametrize("seat", [-1, 2])
@pytest.mark.parametrize("move", ["3H", "knock"])
def test_a_seat_that_does_not_exist_cannot_move(seat, move):
    assert refusal_of(position("6H", ["3H 9S", "KC"]), seat, move).reason == "setup.no-such-seat"


@pytest.mark.parametrize("text", ["", "1H", "JC:X", "3H!!", "knock!", "catch:10", "\x1b[2J", "3H" * 5000])
def test_text_that_is_no_move_is_told_apart_from_an_illegal_move(text):
    refusal = refusal_of(position("6H", ["3H 9S", "KC"]), 0, text)
    assert isinstance(refusal, pesten.MalformedMove)
    assert refusal.explain("en").isprintable()
    assert len(refusal.explain("en")) < 200
