import stat

import pytest

from pesten.client.keys import seat_key
from pesten.client.links import CannotJoin, Link

LINK = Link.parse("http://localhost:8000/t/K7MPX4")


def secret(folder, name=None, bot=False, link=LINK):
    with seat_key(folder, link, name, bot) as key:
        return key.secret


def test_the_same_command_gets_the_same_secret(tmp_path):
    commands = [(None, False), ("Anna", False), ("Bram", False), (None, True)]
    secrets = [secret(tmp_path, *command) for command in commands]
    assert len(set(secrets)) == 4
    assert [secret(tmp_path, *command) for command in commands] == secrets


def test_a_person_need_not_repeat_their_name(tmp_path):
    assert secret(tmp_path, "Anna") == secret(tmp_path, "ANNA") == secret(tmp_path)


def test_a_key_that_is_in_use_is_not_given_out_again(tmp_path):
    with seat_key(tmp_path, LINK, "Anna", False) as first, seat_key(tmp_path, LINK, "Anna", False) as second:
        first.remember("Anna")
        second.remember("Anna 2")
        assert first.secret != second.secret
        assert second.names_of_others() == {"anna"}
    assert (secret(tmp_path, "Anna"), secret(tmp_path, "Anna 2")) == (first.secret, second.secret)


def test_a_secret_is_never_offered_to_another_host(tmp_path):
    ours = secret(tmp_path)
    assert secret(tmp_path, link=Link.parse("http://127.0.0.1:9000/t/k7m-px4")) == ours
    assert secret(tmp_path, link=Link.parse("http://elsewhere.example:8000/t/K7MPX4")) != ours


def test_only_its_owner_can_read_a_key(tmp_path):
    secret(tmp_path)
    modes = {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.rglob("*")}
    assert modes == {0o600, 0o700}


def test_a_damaged_key_is_passed_over(tmp_path):
    before = secret(tmp_path)
    next(tmp_path.rglob("*.json")).write_bytes(b'{"secret": "\xff')
    assert before != secret(tmp_path) == secret(tmp_path)


def test_a_data_folder_that_cannot_be_written_gets_a_reason(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CannotJoin, match="PESTEN_DATA"):
        secret(tmp_path / "file")
