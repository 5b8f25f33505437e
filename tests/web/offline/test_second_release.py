"""What a phone kept of the static site of the second release opens whole."""

import pytest

from tests.web import second_release
from tests.web.offline.static_site import restore
from tests.web.second_release import kept

pytestmark = pytest.mark.slow

THEN = kept("offline.json")
# Without today's code, which is to find the database as that release made it.
FILL_STORAGE = """async ({ localStorage: items, indexedDB: { name, version, stores } }) => {
    Object.assign(localStorage, items);
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
        for (const [title, { keyPath, records }] of Object.entries(stores)) {
            const store = opening.result.createObjectStore(title, { keyPath });
            for (const [key, value] of records) store.add(value, keyPath ? undefined : key);
        }
    };
    await new Promise((done, failed) => Object.assign(opening, { onsuccess: done, onerror: failed }));
    opening.result.close();
}"""


def assert_all_that_was_saved(phone):
    second_release.assert_settings_and_results(phone, "./", THEN)
    second_release.assert_tables_go_on(phone, "./", THEN)
    second_release.assert_saved_rules(phone, "rules.html")


def test_its_games_rules_and_settings_are_there(phone):
    phone.evaluate(FILL_STORAGE, THEN)
    second_release.assert_unsaved_work(phone, "rules.html", THEN)
    assert_all_that_was_saved(phone)


def test_its_copy_brings_all_that_was_saved_to_another_phone(phone):
    phone.goto("./")
    assert restore(phone, kept("offline-copy.json")) == "Teruggezet. Spellen: 2. Huisregels: 2."
    assert_all_that_was_saved(phone)
