import random

import pytest

from pesten import RulesError
from pesten.rulefile import PRESETS, export_rules, find_warnings, parse_rules, preset
from tests.tabletop import house


def fault(text):
    """Line 1 is the line that extends the standard game."""
    with pytest.raises(RulesError) as caught:
        house(text)
    assert caught.value.explain("nl") != caught.value.explain("en")
    return caught.value


@pytest.mark.parametrize(
    ("text", "reason", "line", "mentions"),
    [
        ("hand_sise = 7", "unknown.key", 2, "‘hand_size’"),
        ("naam = Oma", "unknown.key", 2, "‘name’"),
        ("[card.7]", "unknown.key", 2, "‘cards’"),
        ("[boer]\nwild = true", "unknown.key", 2, "[cards.boer]"),
        ("[cards.7]\nefects = skip", "unknown.key", 3, "‘effects’"),
        ("[cards.7]\ndraw = 2", "unknown.key", 3, "effects = ["),
        ("[cards.7]\neffects = [\n  skip,\n  { draw = 1, woh = self },\n]", "unknown.key", 5, "‘who’"),
        ("[cards.7]\neffects = { drwa = 1 }", "unknown.key", 3, "‘draw’"),
        ("name = { is = Oma }", "unknown.key", 2, "nl, en"),
        ("[cards.7]\nhand size = 7", "rule.option-below-header", 3, "hand size"),
        ("wild = true", "rule.field-above-header", 2, "wild"),
        ("[cards]\n7 = again", "rule.no-header", 3, "[cards.7]"),
        ("[cards.aas]\n[cards.Ace]", "rule.twice", 3, "‘aas’ on line 2"),
        ("[cards.boerr]\nwild = true", "cards.unknown", 2, "‘boer’"),
        ("[cards.serenade]\nwild = true", "cards.unknown", 2, "[cards.serenade]"),
        ("[cards.7]\neffects = demand siut", "cards.unknown", 3, "‘suit’"),
        ("[cards.7]\nif = top is hartn", "cards.unknown", 3, "‘harten’"),
        ("[cards.7]\nexcept = not red", "cards.double-exception", 3, "except"),
        ("[cards.7]\neffects = [\n  skip,\n  revers,\n]", "unknown.effect", 5, "‘reverse’"),
        ("[cards.7]\neffects = pak 2", "unknown.effect", 3, "‘draw’"),
        ("[cards.7]\nnever = not last crad", "unknown.condition", 3, "‘not last card’"),
        ("[cards.7]\nif = last card and 2 players", "unknown.condition", 3, "as a list"),
        ("[cards.7]\nif = 11 players", "value.players", 3, "2 to 10"),
        ("[cards.7]\neffects = { draw = 2, skip = 1 }", "effect.several", 3, "own braces"),
        ("[cards.7]\neffects = { who = next }", "effect.missing", 3, "draw, skip"),
        ("[cards.7]\neffects = { reverse = false }", "effect.no-value", 3, "reverse"),
        ("[cards.7]\neffects = answer", "effect.needs-value", 3, "answer add"),
        ("[cards.7]\neffects = { swap = all, with = others }", "value.choice", 3, "chosen"),
        ("[cards.7]\neffects = draw 101", "value.number-or", 3, "1 to 100"),
        ("with = queen", "unknown.extra", 2, "queen"),
        ("without = 9", "unknown.rule", 2, "2, 7, 8, jack"),
        ("knock = automatisch", "value.near-choice", 2, "‘automatic’"),
        ("reshuffle = misschien", "value.switch", 2, "reshuffle"),
        ("packs = 9", "value.number", 2, "1 to 8"),
        ("jokers = 9", "value.number", 2, "0 to 8"),
        ("hand_size = -7", "value.number", 2, "hand_size"),
        ("hand_size = 7.5", "value.number", 2, "7.5"),
        ("hand_size = ²", "value.number", 2, "²"),
        ("hand_size = " + "9" * 5000, "value.number", 2, "9…"),
        ("hand_size = [7]", "value.single", 2, "hand_size"),
        ("hand_size = { 2-4 = 7, 4+ = 5 }", "value.players-twice", 2, "4 players"),
        ("draw_count = until fit", "value.number-or", 2, "until fits"),
        ("lowest_rank = joker", "value.rank", 2, "lowest_rank"),
        ('name = "\\u001b[2J"', "value.unprintable", 2, "\\x1b"),
        ('name = "a\u202eb"', "value.unprintable", 2, "\\u202e"),
        ("name = " + "a" * 81, "limit.text", 2, "80"),
        ("name = a\0b", "file.not-text", 2, "plain text"),
        ("future = 1\nformat = 2", "format.newer", 3, "update Pesten"),
        ("format = one", "format.unknown", 2, "format = 1"),
        ("[cards.7]\neffects = [" + "skip, " * 9 + "]", "limit.effects", 3, "8"),
        ("[cards.7]\neffects = " + "skip, " * 9, "limit.effects", 3, "8"),
        ("[cards.7]\nif = [" + "pending, " * 9 + "]", "limit.clauses", 3, "8"),
        ("".join(f"[cards.r{n}]\ncards = 3\n" for n in range(197)), "limit.rules", 394, "200"),
        ("[cards.3]\ncards = " + "3, " * 600, "limit.terms", 3, "500"),
        ("with = [" + "10, " * 7000 + "]", "limit.values", 2, "6000"),
        ("#" + "é" * 33_000, "limit.bytes", None, "64 kB"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_fault_is_named_with_its_line_and_what_to_write(text, reason, line, mentions):
    error = fault(text)
    assert (error.reason, error.line) == (f"rulefile.{reason}", line)
    assert mentions in error.explain("en")


@pytest.mark.parametrize(
    ("text", "reason", "line"),
    [
        ("packs = 1\nhand_size = 26", "too-few-cards", 3),
        ("[cards.any]\nnever = last card", "no-way-out", 3),
        ("[cards.red]\nnever = last card\n[cards.black]\nnever = last card\nprice = 1", "no-way-out", 5),
        ("without = 7\n[cards.any]\nnever = [last card, not extra card]", "no-way-out", 4),
        ("first_card = none\n[cards.any]\nnever = no top card", "no-way-in", 4),
        ("[cards.3]\nwild = true\nnever = true", "wild-and-never", 4),
        ("[cards.jack]\nwild = last card\n[cards.special]\nnever = last card", "wild-and-never", 5),
        ("[cards.hearts]\neffects = demand rank", "demands", 3),
        ("[cards.3]\neffects = [\n  give turn self,\n  give turn left,\n]", "turns", 5),
        ("[cards.3]\neffects = answer pass\n[cards.red]\neffects = answer cancel", "answers", 5),
        ("[cards.hearts 2-5]\npoints = 1\n[cards.3]\npoints = 2", "points", 5),
        ("[cards.3]\nprice = 2", "price", 3),
        ("[cards.3]\npoints = 2\nif = 2 players", "conditional-points", 4),
        ("[cards.same rank]\nmultiplier = 2", "conditional-points", 3),
    ],
)
def test_what_cannot_be_played_is_refused_with_its_line(text, reason, line):
    error = fault(text)
    assert (error.reason, error.line) == (f"rulefile.unplayable.{reason}", line)


@pytest.mark.parametrize(
    "text",
    [
        "[cards.any]\nnever = [last card, not extra card]",
        "[cards.jack]\nwild = true\n[cards.black jacks]\nnever = top is red",
        "[cards.hearts except jack]\neffects = demand rank",
        "[cards.3]\neffects = [{ demand = suit, if = 2 players }, { demand = rank, if = 3+ players }]",
        "[cards.3]\neffects = [{ demand = suit, if = top is red }, { demand = rank, if = top is black }]",
        "[cards.3]\neffects = [{ answer = pass, to = draw }, { answer = back, to = skip }]",
        "jokers = 2\n[cards.3]\neffects = [{ answer = pass, on = 2 }, { answer = back, on = joker }]",
        "[cards.hearts 2-5]\npoints = 1\n[cards.3]\npoints = 2\n[cards.3H]\npoints = 3",
    ],
)
def test_rules_that_never_meet_do_not_contradict(text):
    assert house(text).card_rules != preset("standaard").card_rules


def test_two_hundred_rules_of_eight_effects_are_accepted():
    effects = ", ".join(['{ draw = 1, who = "previous" }'] * 8)
    text = "".join(
        f'[cards.rule-{n}]\nname = "Regel {n}"\ncards = "{n % 9 + 2}{"CDHS"[n % 4]}"\neffects = [{effects}]\n'
        for n in range(200)
    )
    assert [len(rule.effects) for rule in parse_rules(text).card_rules] == [8] * 200


@pytest.mark.parametrize(
    "content", [b"", b"# remark\n", b"{\\rtf1\\ansi", b"\x81\x8d", b"\xff\xfe\x00", "\ud800"], ids=ascii
)
def test_content_that_is_no_rule_file_is_refused(content):
    with pytest.raises(RulesError) as caught:
        parse_rules(content)
    assert caught.value.reason in ("rulefile.file.empty", "rulefile.file.not-text")


def damaged_files(count, seed):
    chance = random.Random(seed)
    texts = [export_rules(preset(name)) for name in PRESETS]
    scraps = [
        *"\"'[]{}=,.#\\\n -+_“♥²İß\0\u200b",
        "not ",
        " or ",
        " except ",
        "H",
        "99",
        "true",
        '""',
        "[]",
        "{}",
    ]
    scraps += " ".join(texts).split()[::7]
    for _ in range(count):
        text = chance.choice(texts)
        for _ in range(chance.randint(1, 2)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(scraps) + text[at + chance.choice([0, 0, 1, 3, 12]) :]
        yield text


def check_damaged(text):
    try:
        rules = parse_rules(text)
    except RulesError as error:
        messages = [error]
    else:
        assert parse_rules(export_rules(rules)) == rules
        messages = find_warnings(rules)
    assert all(message.explain(lang).isprintable() for message in messages for lang in ("nl", "en"))


def test_a_damaged_file_is_read_or_refused_in_one_printable_line():
    for text in damaged_files(1000, seed=1):
        check_damaged(text)
