import pytest

from pesten.client.links import CannotJoin, Link


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("http://laptop.local:8000/t/K7MPX4", "http://laptop.local:8000/t/K7MPX4"),
        (" <HTTP://Laptop.local:8000/T/k7m-px4/?from=chat#top> ", "http://laptop.local:8000/t/K7MPX4"),
        ("192.168.1.20:8000/t/k7m px4", "http://192.168.1.20:8000/t/K7MPX4"),
        ("localhost:8000/k7mpx4", "http://localhost:8000/t/K7MPX4"),
        ("http://[::1]:8000/api/tables/K7MPX4", "http://[::1]:8000/t/K7MPX4"),
        ("https://example.org/pesten/t/K7MPX4", "https://example.org/pesten/t/K7MPX4"),
        ("http://localhost:8000/", "http://localhost:8000"),
        ("server:8000", "http://server:8000"),
    ],
)
def test_a_link_is_read_however_it_was_typed(typed, meant):
    assert str(Link.parse(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "client.bad-link"),
        ("file:///tmp/table", "client.bad-link"),
        ("http://localhost:99999", "client.bad-link"),
        ("http://[::1", "client.bad-link"),
        ("de tafel van oma", "client.bad-link"),
        ("http://a..b/t/K7MPX4", "client.bad-link"),
        ("k7m-px4", "client.code-only"),
        ("K7M PX4", "client.code-only"),
        ("http://localhost:8000/t/K7MPX", "client.bad-code"),
    ],
)
def test_what_is_no_link_gets_a_reason(typed, reason):
    with pytest.raises(CannotJoin) as error:
        Link.parse(typed)
    assert error.value.reason == reason
