"""Throwing in, cheating and teams on the screen."""

from pesten import parse_rules
from pesten.engine.events import Challenged, Played, ThrewIn
from tests.terminal.rig import facing_opa, local, move

ANY_THROWN = parse_rules("[cards.any]\nwild = true\nthrow_in = true")
ANY_CHEAT = parse_rules("[cards.any]\ncheat = true")


def happened(screen, kind):
    return [event for event in screen.view.history if isinstance(event, kind)]


async def test_a_key_throws_in_and_says_so_when_it_cannot(tmp_path):
    async with facing_opa(tmp_path, ANY_THROWN, race=0) as (screen, _):
        await screen.press("g")
        assert "no card to throw in" in screen.text
        await screen.press("enter")
        assert "with G" in screen.part("prompt")
        await screen.press("g")
        assert happened(screen, ThrewIn) == [ThrewIn(0, 1)]


async def test_cheating_takes_a_key_of_its_own_first(tmp_path):
    async with facing_opa(tmp_path, ANY_CHEAT, race=0) as (screen, opa):
        at = next(at for at, card in enumerate(screen.view.hand) if card is screen.view.cheats[0].card)
        await screen.click_card(at, times=2)
        assert happened(screen, Played) == []
        await screen.press("x")
        await screen.click_card(at, times=2)
        assert await opa.play("challenge", opa.now) is None
        await screen.until(lambda: happened(screen, Challenged) == [Challenged(0, 1, True)])
        assert len(screen.view.hand) == 10


async def test_a_wrong_call_costs_two_cards(tmp_path):
    async with facing_opa(tmp_path, ANY_CHEAT, race=0) as (screen, opa):
        await screen.press("enter")
        await move(opa)
        await screen.settle()
        before = len(screen.view.hand)
        await screen.press("v")
        assert (len(screen.view.hand), happened(screen, Challenged)) == (
            before + 2,
            [Challenged(1, 0, False)],
        )


async def test_the_seats_show_their_teams(tmp_path):
    async with local(tmp_path, "standaard+teams", bots=["normal"] * 3, size=(120, 40)) as screen:
        assert (screen.text.count("team 1"), screen.text.count("team 2")) == (2, 2)
