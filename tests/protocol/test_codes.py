import pytest

from pesten.protocol.codes import ALPHABET, new_code, read_code


def test_new_codes_differ_and_read_as_themselves():
    codes = {new_code() for _ in range(100)}
    assert len(codes) > 95
    assert all(read_code(code) == code for code in codes)


@pytest.mark.parametrize("alike", ["0OQD", "1IL", "2Z", "5S", "6G", "8B", "UV"])
def test_no_two_characters_of_a_code_look_alike(alike):
    assert len(set(alike) & set(ALPHABET)) <= 1


@pytest.mark.parametrize("typed", ["k5mpx2", " K5M-PX2 ", "k 5 m – p x 2", "KSMPXZ"])
def test_a_code_is_read_however_it_is_typed(typed):
    assert read_code(typed) == "K5MPX2"


@pytest.mark.parametrize("typed", ["", "K5MPX", "K5MPX22", "K5MPX0", "K5MPXé"])
def test_other_text_is_no_code(typed):
    assert read_code(typed) is None
