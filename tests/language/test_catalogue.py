from importlib.resources import files
from string import Formatter

import pytest

from pesten.language.catalogue import LANGUAGES, Words, sentence, system_language, topic

PERSONS = {"you", "they"}
PLURALS = {"zero", "one", "two", "few", "many", "other"}
# One value, offered with and without a capital.
SAME_VALUE = {"Suit": "suit"}


def topics(lang):
    folder = files("pesten.language") / "catalogue" / lang
    return sorted(file.name.removesuffix(".toml") for file in folder.iterdir() if file.name.endswith(".toml"))


def is_variants(message):
    return bool(message) and (set(message) <= PERSONS or ("other" in message and set(message) <= PLURALS))


def messages(table, prefix):
    """Each message by its key, with any grammar variants left together."""
    for name, message in table.items():
        if isinstance(message, dict) and not is_variants(message):
            yield from messages(message, f"{prefix}.{name}")
        else:
            yield f"{prefix}.{name}", message


def templates(message):
    if isinstance(message, str):
        return [message]
    variants = message.values() if isinstance(message, dict) else message
    return [template for variant in variants for template in templates(variant)]


def placeholders(message):
    fields = {field for text in templates(message) for _, field, _, _ in Formatter().parse(text)}
    return {SAME_VALUE.get(field, field) for field in fields - {None}}


def catalogue(lang, name):
    return dict(messages(topic(lang, name), name))


def test_every_language_has_the_same_topics():
    assert {lang: topics(lang) for lang in LANGUAGES} == dict.fromkeys(LANGUAGES, topics("nl"))


@pytest.mark.parametrize("lang", sorted(set(LANGUAGES) - {"nl"}))
@pytest.mark.parametrize("name", topics("nl"))
def test_a_topic_has_the_same_keys_and_placeholders_as_in_dutch(name, lang):
    dutch, other = (
        {key: placeholders(message) for key, message in catalogue(each, name).items()}
        for each in ("nl", lang)
    )
    assert other == dutch


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_placeholder_has_a_plain_name_and_every_you_has_its_they(lang):
    for name in topics(lang):
        for key, message in catalogue(lang, name).items():
            assert all(field.isidentifier() for field in placeholders(message)), key
            if isinstance(message, dict) and set(message) & PERSONS:
                assert set(message) == PERSONS, key


def test_grammar_chooses_by_person_and_by_number():
    english = Words("en")
    assert english("effects.draw", who="you", you=True, cards="two") == "you draw two"
    assert english("effects.draw", who="Oma", you=False, cards="two") == "Oma draws two"
    assert [english("amounts.cards", count=n, n=n) for n in (0, 1, 2)] == ["0 cards", "one card", "2 cards"]


def test_a_value_is_never_read_as_a_template():
    assert Words("en")("sheet.title", name="{name} {0.__class__}") == "Rules: {name} {0.__class__}"


def test_a_value_may_have_any_name():
    assert Words("en")("web.tagline", key=1, self=2, values=3) == Words("en")("web.tagline")


def test_lists_follow_the_language():
    assert Words("nl").join("abc") == "a, b en c"
    assert Words("en").join("abc", "or") == "a, b or c"


def test_a_sentence_gets_a_capital_and_keeps_the_others():
    assert sentence("één Boer") == "Één Boer"


def test_an_unknown_language_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="nl, en"):
        Words("fr")


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({}, "nl"),
        ({"LANG": "C.UTF-8"}, "nl"),
        ({"LANG": "POSIX"}, "nl"),
        ({"LANG": "nl_BE.UTF-8"}, "nl"),
        ({"LANG": "en_US.UTF-8"}, "en"),
        ({"LANG": "is_IS.UTF-8"}, "en"),
        ({"LANG": "en_GB", "LC_MESSAGES": "nl_NL"}, "nl"),
        ({"LANG": "nl_NL", "LC_MESSAGES": "nl_NL", "LC_ALL": "en_GB"}, "en"),
        ({"LANG": "en_GB", "LC_ALL": ""}, "en"),
        ({"LANG": "en_GB", "LANGUAGE": "fy:nl:en"}, "nl"),
    ],
)
def test_the_locale_picks_the_language(monkeypatch, environment, expected):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("locale.getlocale", lambda: (None, None))  # what Windows falls back on
    assert system_language() == expected
    assert Words().lang == expected
