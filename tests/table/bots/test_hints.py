from pesten.protocol import commands
from tests.table.rig import do, held, play, refusal

# Only the seven first wins for certain: the three follows it.
HANDS = ["7H 3H", "KH QH"]


async def test_a_hint_names_the_best_move_with_its_chance_and_plays_nothing(rig):
    anna, _ = await rig.position("6H", HANDS, hints=True)
    assert await anna.hint(anna.now) == (
        "Hint: play 7 of Hearts. Then you can get rid of another card at once. "
        "Your chance of winning is then about 99%."
    )
    assert held(anna) == 2


async def test_hints_are_off_until_the_host_allows_them(rig):
    anna, _ = await rig.position("6H", HANDS)
    assert await refusal(anna, commands.Hint(anna.now.step)) == "table.no-hints"
    await do(anna, commands.Configure(hints=True))
    await do(anna, commands.Hint(anna.now.step))


async def test_only_the_player_on_turn_gets_a_hint_and_only_for_this_decision(rig):
    anna, bob = await rig.position("6H", HANDS, hints=True)
    earlier = commands.Hint(anna.now.step)
    await do(anna, earlier)
    for other in (bob, await rig.arrive("Onlooker")):
        assert await refusal(other, earlier) == "move.not-your-turn"
    await play(anna, "7H!")
    assert await refusal(anna, earlier) == "table.stale"
