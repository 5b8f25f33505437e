import pytest

from tests.table.rig import play


@pytest.mark.parametrize(
    ("rule", "hand", "asked", "prompt", "draws"),
    [
        ('"skip 1", { give_turn = "next" }', "4S 5D QC", "hearts or a 9", "Your turn", None),
        ('"reverse"', "4S 5D QC", "hearts or a 9", "Your turn: nothing fits, so draw", 1),
        ('"draw 5", "answer add"', "4H 5D QC", "a 9", "You cannot fight back: draw 5 cards", 5),
        ('"draw 5", "answer add"', "9S 5D QC", "a 9", "Fight back, or draw 5 cards", 5),
        ('{ again = "any", cards = "spades" }', "4H 5D QC", "spades", "Your turn: go again", None),
        ('{ demand = "any" }', "4H 5D QC", "any card", "Your turn", None),
    ],
)
async def test_the_table_says_what_helps_and_how_many_cards_a_draw_takes(
    rig, rule, hand, asked, prompt, draws
):
    people = await rig.position("6H", ["9H 3S KH", hand], rules=f"[cards.9]\neffects = [{rule}]")
    await play(people[0], "9H")
    on_turn = people[people[0].now.view.turn].now
    assert {person.now.asked for person in people} == {asked}
    assert (on_turn.hand.prompt, on_turn.hand.draws) == (prompt, draws)


async def test_a_card_shows_its_price_before_it_is_played_and_the_fine_is_new(rig):
    rules = '[cards.9]\nnever = "last card"\nprice = 2'
    anna, _ = await rig.position("6H", ["9H", "4S"], "3C 5C", rules=rules)
    assert (anna.now.hand.prices, anna.now.hand.new) == ({"9H": 2}, [])
    await play(anna, "9H")
    assert (anna.now.hand.prices, sorted(anna.now.hand.new)) == ({}, ["3C", "5C"])
