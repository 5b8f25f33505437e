import pytest

import pesten
from pesten.table.names import accepted_name

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
WALES = "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"
TAKEN = ["Anna", "Zoë", "Oma Ilse", WALES, "Jorn"]


@pytest.mark.parametrize(
    "name", ["علی\u200cرضا", "דנה\u200f", SCOTLAND, "👩\u200d👧", "Zoe", "Анна", "李", "Jom", "Anna 2", "?"]
)
def test_a_name_may_be_in_any_script_and_goes_into_a_record(name):
    assert accepted_name(name, TAKEN) == name
    match = pesten.Match(pesten.load_rules("standaard"), [name, "Sem"])
    assert pesten.read_record(pesten.write_record(match)).players == [name, "Sem"]


@pytest.mark.parametrize("name", ["\u3164", "\u200d", "\u2800\u2800", "\uffa0 \u200f", "\ufe0f", "\u0301"])
def test_a_name_shows_something(name):
    with pytest.raises(pesten.SetupError) as refused:
        accepted_name(name, TAKEN)
    assert refused.value.reason == "setup.bad-name"


@pytest.mark.parametrize(
    "name",
    [
        "Anna\u200d",
        "An\u200cna",
        "Anna\u3164",
        "\u0410nna",
        "Ａnna",
        "Zoe\u0308",
        "Oma\u00a0\u0406lse",
        WALES,
    ],
)
def test_a_name_looks_like_no_other(name):
    with pytest.raises(pesten.SetupError) as refused:
        accepted_name(name, TAKEN)
    assert refused.value.reason == "setup.name-taken"
