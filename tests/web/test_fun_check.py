import pytest
from playwright.sync_api import expect

from tests.web.editing import Editor


def ask(check):
    """On a busy machine the first answers may say that there was no time."""
    button = check.get_by_role("button")
    for _ in range(40):
        with check.page.expect_response("**/api/rules/fun"):
            button.click()
        expect(button).to_have_attribute("aria-disabled", "false")
        if check.get_by_role("listitem").count():
            return


def test_the_answer_is_about_the_rules_as_they_stand(new_page, assert_accessible):
    editor = Editor(new_page(1280, 900, allow="503"))
    check = editor.root.locator("fun-check")
    expect(check.get_by_role("heading")).to_have_text("Is het nog leuk?")
    check.get_by_label("Spelers").select_option("2")
    ask(check)
    expect(check.get_by_role("listitem").first).to_contain_text("Een ronde duurt")
    expect(check).to_contain_text("2 computerspelers en 5 seconden per zet")
    assert_accessible(editor.page)

    editor.switch("Joker met een moker").check()
    expect(check.get_by_role("listitem")).to_have_count(0)
    expect(check.get_by_role("button")).to_have_text("Probeer ze uit")


@pytest.mark.quick
def test_a_refusal_is_shown_on_a_phone_and_the_question_can_be_asked_again(new_page):
    editor = Editor(new_page(locale="en", allow="429"))
    editor.page.route(
        "**/api/rules/fun", lambda route: route.fulfill(status=429, json={"text": "<b>Wait</b>"})
    )
    editor.root.get_by_role("tab").last.click()
    editor.button("Try them").click()
    expect(editor.root.locator("fun-check")).to_contain_text("<b>Wait</b>")
    expect(editor.button("Try them")).to_be_enabled()
