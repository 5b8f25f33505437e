"""What is taken for an entry, before any of it runs."""

import pytest

import pesten
from pesten import lab
from pesten.lab.tournaments.entries import find_entries, named_apart
from tests.lab.tournaments.classroom import bot, folder_with


def test_a_folder_gives_its_files_and_those_of_its_folders_but_no_helpers(tmp_path):
    files = {
        "anna.py": "import tools, sem\nfrom lib.cards import best\n" + bot(),
        "sem.py": bot(),
        "tools.py": "",
        "lib/cards.py": "",
        "Noor de Wit/BOT.PY": "import tools\n" + bot(),
        "Noor de Wit/tools.py": "",
        "lost.py": "def choose(view): pass",
        "fleur.ipynb": "{}",
        "__MACOSX/._anna.py": "",
        "venv/pyvenv.cfg": "",
        "venv/site.py": "",
    }
    entries, skipped = find_entries([folder_with(tmp_path, files)])
    assert sorted(entry.name for entry in entries) == ["Noor de Wit/BOT.PY", "anna.py", "lost.py", "sem.py"]
    assert sorted(skipped) == ["Noor de Wit/tools.py", "fleur.ipynb", "lib/cards.py", "tools.py"]


def test_entries_of_one_name_are_told_apart(tmp_path):
    folders = [folder_with(tmp_path / name, {"bot.py": bot()}) for name in "ab"]
    names = list(named_apart(find_entries([*folders, "normal", "Normal"])[0]))
    assert names == [str(folders[0] / "bot.py"), str(folders[1] / "bot.py"), "normal", "normal #2"]


@pytest.mark.parametrize(
    ("bots", "options", "reason"),
    [
        (["normal", "clever"], {}, "tournament.error.unknown"),
        (["normal", "gone.py"], {}, "bots.no-file"),
        ([], {}, "tournament.error.entries"),
        (["normal"], {}, "tournament.error.entries"),
        (["normal"] * 101, {}, "tournament.error.entries"),
        (["normal"] * 2, {"rounds": 10**6}, "tournament.error.range"),
        (["normal"] * 2, {"move_seconds": float("nan")}, "tournament.error.range"),
        (["normal"] * 2, {"rules": "standaard+teams", "players": 3}, "setup.teams"),
        (["normal", lambda: None], {}, "lab.error.no-pickle"),
    ],
)
def test_what_the_organiser_got_wrong_is_refused(bots, options, reason):
    with pytest.raises(pesten.PestenError) as refusal:
        lab.tournament(bots, **options)
    assert refusal.value.reason == reason
    assert all(refusal.value.explain(lang) for lang in ("nl", "en"))


def test_a_folder_without_bots_is_refused(tmp_path):
    with pytest.raises(lab.LabError, match=r"\.py"):
        lab.tournament(tmp_path)
