"""Driving the Texts page as a user would."""

from playwright.sync_api import expect

from taco_lib.files import csv_bytes, read_table, texts_from
from taco_lib.storage.paths import SAMPLE_FOLDER
from tests.browser.player import Player

SAMPLE = texts_from(read_table(SAMPLE_FOLDER / "texts.csv"))
# The first row of each topic has its label.
FIRSTS = {SAMPLE.texts[SAMPLE.labels.index(topic)]: topic for topic in SAMPLE.classes}


class Texts(Player):
    def __init__(self, page):
        super().__init__(page)
        self.card = page.get_by_role("region", name="Labelling")
        self.in_hand = self.card.get_by_role("group", name="In hand")

    def upload(self, header=("text", "label"), rows=None):
        rows = rows or [(text, FIRSTS.get(text, "")) for text in SAMPLE.texts]
        file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": csv_bytes(header, rows)}
        self.page.get_by_test_id("stFileUploader").filter(has_text="A table").locator("input").set_input_files(file)
        return self

    def build(self):
        self.page.get_by_role("button", name="Build the graph").click()
        return self.to_label()

    def to_label(self):
        self.page.get_by_role("button", name="Label", exact=True).click(timeout=90_000)
        expect(self.card).to_be_visible()
        return self.settle()

    def type_in(self, field, text):
        self.card.get_by_placeholder(field).fill(text)
        self.page.keyboard.press("Enter")

    def label(self, key):
        """Presses a class's key, and returns what that should have done."""
        shown = self.in_hand.locator("label").all_text_contents() or [self.in_hand.text_content()]
        self.page.keyboard.press(key)
        return {text.lstrip("0123456789") if len(shown) > 1 else text: SAMPLE.classes[int(key) - 1] for text in shown}

    def change_class(self, name):
        self.card.get_by_role("button", name=f"Change {name}").click()

    def lasso(self, width):
        self.open("Lasso")
        self.drag((0.01, 0.01), (width, 0.01), (width, 0.99), (0.01, 0.99), (0.01, 0.02))
        expect(self.card).to_contain_text("texts selected")

    def has_given(self, count):
        expect(self.page.get_by_test_id("stSidebar")).to_contain_text(f": {count} given")

    def table(self, kind="CSV"):
        with self.page.expect_download() as saving:
            self.page.get_by_test_id("stSidebar").get_by_role("button", name=kind).click()
        return read_table(saving.value.path())

    def given(self):
        """The labels in the download, by text."""
        table = self.table()
        rows = list(zip(*map(table.column, ("text", "label", "predicted_label", "source")), strict=True))
        assert all((source == "given") == bool(label) and label in ("", answer) for _, label, answer, source in rows)
        return {text: label for text, label, *_ in rows if label}
