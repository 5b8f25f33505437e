import pytest

from pesten.protocol import commands
from pesten.protocol.messages import Stage
from tests.table.rig import agree, do, member, refusal


async def test_play_starts_when_everyone_has_agreed(rig):
    await rig.lay()
    anna, bob = await rig.seat("Anna", "Bob")
    await agree(anna)
    assert anna.now.table.stage is Stage.LOBBY
    await agree(bob)
    assert anna.now.table.stage is Stage.PLAYING
    assert len(anna.now.view.hand) == 8


async def test_start_at_waits_for_that_many(rig):
    await rig.lay(start_at=3)
    anna, bob = await rig.seat("Anna", "Bob")
    await agree(anna, bob)
    await rig.wait(60)
    assert anna.now.table.stage is Stage.LOBBY
    await agree(*await rig.seat("Cas"))
    assert anna.now.table.seats == ["Anna", "Bob", "Cas"]


async def test_a_host_who_has_agreed_can_still_add_several_bots(rig):
    await rig.lay()
    [anna] = await rig.seat("Anna")
    await agree(anna)
    for _ in range(3):
        await do(anna, commands.AddBot())
        await rig.wait(5)
    await agree(anna)
    assert anna.now.view.players == 4


async def test_rule_2_the_first_seat_deals_if_nobody_says_who_is_oldest(rig):
    anna, _, _ = await rig.start("Anna", "Bob", "Cas")
    assert (anna.now.view.dealer, anna.now.view.turn) == (0, 1)


async def test_rule_2_the_oldest_deals_first_wherever_the_host_seats_them(rig):
    await rig.lay()
    anna, bob, cas = await rig.seat("Anna", "Bob", "Cas")
    await do(anna, commands.Configure(oldest=bob.now.you.member))
    await do(anna, commands.Order([3, 1, 2]))
    await agree(anna, bob, cas)
    assert anna.now.table.seats == ["Cas", "Anna", "Bob"]
    assert anna.now.view.dealer == bob.now.you.seat == 2


async def test_rule_20_new_rules_ask_everyone_again(rig):
    await rig.lay()
    anna, bob = await rig.seat("Anna", "Bob")
    await agree(bob)
    await do(anna, commands.SetRules(text='extends = "standaard"\nhand_size = 5'))
    await agree(anna)
    assert anna.now.table.stage is Stage.LOBBY
    assert await refusal(bob, commands.Agree(1)) == "table.rules-changed"
    await agree(bob)
    assert bob.now.view.counts == (5, 5)


async def test_rules_for_which_the_table_is_too_large_are_refused(rig):
    await rig.lay()
    anna, _, _ = await rig.seat("Anna", "Bob", "Cas")
    large_hands = commands.SetRules(text='extends = "standaard"\nhand_size = 20')
    assert await refusal(anna, large_hands) == "setup.too-few-cards"


@pytest.mark.parametrize(
    "command",
    [
        commands.AddBot(),
        commands.Remove(1),
        commands.Order([2, 1]),
        commands.HandOver(2),
        commands.Configure(locked=True),
        commands.Stop(),
        commands.Grant(1, 1234),
    ],
    ids=lambda command: type(command).__name__,
)
async def test_only_the_host_arranges_the_table(rig, command):
    await rig.lay()
    _, bob = await rig.seat("Anna", "Bob")
    assert await refusal(bob, command) == "table.host-only"
    assert await refusal(await rig.arrive("Stranger"), command) == "table.not-seated"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        (" aNNa ", "setup.name-taken"),
        ("", "setup.bad-name"),
        ("x" * 25, "setup.bad-name"),
        ("\x1b[2JBob", "setup.bad-name"),
        ("\u202eboB", "setup.bad-name"),
    ],
)
async def test_a_name_is_printable_short_and_unique(rig, name, reason):
    await rig.lay()
    await rig.seat("Anna")
    assert await refusal(await rig.arrive("Other"), commands.Join(name)) == reason


async def test_a_locked_table_lets_its_own_people_back_in_and_nobody_else(rig):
    await rig.lay()
    anna, bob = await rig.seat("Anna", "Bob")
    await do(anna, commands.Configure(locked=True))
    assert await refusal(await rig.arrive("Cas"), commands.Join("Cas")) == "table.locked"
    await bob.close()
    [again] = await rig.seat("Bob")
    assert again.now.me.name == "Bob"


async def test_ten_is_a_full_table(rig):
    await rig.lay()
    [anna] = await rig.seat("Anna")
    for _ in range(9):
        await do(anna, commands.AddBot())
    assert await refusal(anna, commands.AddBot()) == "table.full"
    assert await refusal(await rig.arrive("Bob"), commands.Join("Bob")) == "table.full"


async def test_a_client_cannot_make_the_table_read_a_file(rig, tmp_path):
    (tmp_path / "rules.toml").write_text('extends = "extra"')
    (tmp_path / "bot.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    await rig.lay()
    [anna] = await rig.seat("Anna")
    assert await anna.send(commands.SetRules(str(tmp_path / "rules.toml"))) is not None
    assert await refusal(anna, commands.AddBot(f"{tmp_path / 'bot.py'}:Bot")) == "table.no-such-bot"
    assert not (tmp_path / "ran").exists()


async def test_removing_the_one_who_had_not_agreed_starts_the_match(rig):
    await rig.lay()
    anna, bob, cas = await rig.seat("Anna", "Bob", "Cas")
    await agree(anna, bob)
    await do(anna, commands.Remove(cas.now.you.member))
    await rig.wait(0)
    assert anna.now.table.seats == ["Anna", "Bob"]
    assert cas.now.you.member is None


async def test_a_host_who_leaves_the_lobby_hands_over(rig):
    await rig.lay()
    anna, bob = await rig.seat("Anna", "Bob")
    await do(anna, commands.Leave())
    assert bob.now.table.members == [member(bob, "Bob")]
    assert bob.now.table.host == bob.now.you.member


async def test_reactions_reach_everyone_but_cannot_flood_them(rig):
    await rig.lay()
    anna, bob = await rig.seat("Anna", "Bob")
    heard = []
    bob.guest.deliver = heard.append
    await do(anna, commands.React("laugh"))
    assert await refusal(anna, commands.React("laugh")) == "table.easy-now"
    await rig.wait(2)
    await do(anna, commands.React("sorry"))
    assert [update.reaction.tease for update in heard] == ["laugh", "sorry"]


async def test_rules_that_would_slow_a_whole_server_are_refused(rig):
    await rig.lay()
    [anna] = await rig.seat("Anna")
    rule = '[cards.rule{}]\ncards = "any"\neffects = [' + '"reveal everyone", ' * 8 + "]\n"
    await do(anna, commands.SetRules(text="".join(map(rule.format, range(16)))))
    assert (
        await refusal(anna, commands.SetRules(text="".join(map(rule.format, range(17))))) == "table.too-heavy"
    )
