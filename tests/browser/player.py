"""Driving the player as a user would."""

import json

from playwright.sync_api import expect


class Player:
    def __init__(self, page):
        self.page = page
        self.root = page.locator(".player")
        self.caption = self.root.locator(".caption")

    def settle(self):
        """Waits until the player has drawn, and Python has answered every edit."""
        expect(self.root).to_be_visible()
        self.root.evaluate("() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        expect(self.root).to_have_attribute("data-pending", "0")
        return self

    def at_step(self, step):
        expect(self.root).to_have_attribute("data-step", str(step))

    def open_sidebar(self):
        if (opener := self.page.get_by_test_id("stExpandSidebarButton")).is_visible():
            opener.click()
            expect(self.page.get_by_test_id("stSidebar")).to_have_css("transform", "none")

    def open(self, name):
        """Switches on one of the toolbar's buttons, unless it is on."""
        control = self.root.locator(".toolbar").get_by_role("button", name=name, exact=True)
        if control.get_attribute("aria-pressed") != "true":
            control.click()
            expect(control).to_have_attribute("aria-pressed", "true")

    def press(self, name):
        if name in ("Select", "Vertex", "Edge", "Seed", "Erase", "Edit", "As text"):
            self.open("Draw")
        elif name in ("Tables", "Fit", "Zoom in", "Zoom out", "First step", "Last step"):
            self.open("More")
        self.root.get_by_role("button", name=name, exact=True).click()

    def open_example(self, title):
        self.press("Examples")
        self.press(title)

    def blank(self):
        self.open_example("Blank")
        expect(self.root).to_have_attribute("data-tool", "vertex")
        return self.settle()

    def spot(self, x, y, panel=0):
        """The page's pixel at these fractions of a panel's width and height."""
        box = self.root.locator(".frame canvas").nth(panel).bounding_box()
        return box["x"] + x * box["width"], box["y"] + y * box["height"]

    def click(self, x, y, panel=0, button="left"):
        self.page.mouse.click(*self.spot(x, y, panel), button=button)

    def drag(self, *spots):
        self.page.mouse.move(*self.spot(*spots[0]))
        self.page.mouse.down()
        for spot in spots[1:]:
            self.page.mouse.move(*self.spot(*spot), steps=3)
        self.page.mouse.up()

    def find(self, query):
        self.open("More")
        self.root.get_by_placeholder("Find a vertex").fill(query)
        self.root.get_by_placeholder("Find a vertex").press("Enter")

    def explanation(self, panel):
        return self.root.locator(f".inspector [data-panel='{panel}']")

    def picture(self, kind):
        self.press("Export")
        with self.page.expect_download(timeout=90_000) as saving:
            self.root.get_by_role("button", name=kind.upper()).click()
        self.press("Close")
        return saving.value.path()

    def download(self, label):
        """One of the files of Save and share, as bytes."""
        self.settle().open_sidebar()
        self.page.get_by_role("button", name="Save and share").click()
        with self.page.expect_download() as saving:
            self.page.get_by_role("button", name=label).click()
        data = saving.value.path().read_bytes()
        self.page.get_by_role("dialog").get_by_role("button", name="Close").click()
        expect(self.page.get_by_role("dialog")).to_be_hidden()
        return data

    def project(self):
        return json.loads(self.download("Project file"))

    def load_project(self, data):
        self.open_sidebar()
        self.page.get_by_role("button", name="Load", exact=True).click()
        self.page.get_by_text("A saved project").click()
        expect(self.page.get_by_text("A .json project file")).to_be_visible()
        upload = self.page.get_by_test_id("stFileUploader").filter(has_text="A .json project file")
        upload.locator("input").set_input_files({"name": "p.json", "mimeType": "application/json", "buffer": data})
