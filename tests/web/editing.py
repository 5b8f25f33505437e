"""The editor as a parent uses it: by what the controls are called."""

from playwright.sync_api import expect

from pesten import parse_rules


class Editor:
    def __init__(self, page, address="/rules"):
        self.page = page
        if address:
            page.goto(address)
        self.root = page.locator("rule-editor")
        self.settle()

    def settle(self):
        expect(self.root).to_have_attribute("aria-busy", "false")

    def button(self, name, exact=True):
        return self.root.get_by_role("button", name=name, exact=exact)

    def press(self, name):
        self.button(name).last.click()

    def switch(self, name):
        return self.root.get_by_role("switch", name=name)

    def field(self, name):
        return self.root.get_by_label(name, exact=True)

    def tab(self, name):
        self.root.get_by_role("tab", name=name).click()

    def card(self, name):
        self.tab("Kaarten")
        self.root.get_by_role("group", name="Kies een kaart").get_by_role("button", name=name).click()

    def add(self, title):
        self.button("Voeg een effect toe").click()
        self.root.get_by_role("dialog").get_by_role("button", name=title).click()

    def choose(self, name, label):
        self.field(name).select_option(label=label)

    def tick(self, group, *names):
        for name in names:
            self.root.get_by_role("group", name=group).get_by_role("button", name=name, exact=True).click()

    def show_sheet(self):
        if self.page.viewport_size["width"] < 960:
            self.tab("Spelregels")
        return self.root.locator("rule-sheet")

    def load(self, content, name="regels.toml"):
        with self.page.expect_file_chooser() as chooser:
            self.button("Open een bestand").last.click()
        with self.page.expect_response("**/api/rules/open"):
            chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})

    def download(self):
        self.show_sheet()
        with self.page.expect_download() as download:
            self.button("Sla op als bestand").click()
        return download.value

    def rules(self):
        return parse_rules(self.download().path().read_bytes())
