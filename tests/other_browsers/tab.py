"""Using a page as a person would, through WebDriver. Everything that reads the page first waits for it."""

import base64

from tests.other_browsers.engines import until

END, LEFT, ESCAPE = "\ue010", "\ue012", "\ue00c"
# The player is in a shadow root, which a selector does not enter.
_HELPERS = """
const roots = [document, ...[...document.querySelectorAll("*")].flatMap((each) => each.shadowRoot ?? [])];
const all = (selector) => roots.flatMap((root) => [...root.querySelectorAll(selector)]);
const shown = (selector) => all(selector).filter((each) => each.getClientRects().length);
const named = (selector, name) => shown(selector).find((each) =>
  !name || [each.textContent.trim(), each.getAttribute("aria-label")].includes(name));
"""
# Where to click an element, if it is enabled and nothing lies over it. Otherwise it is scrolled into sight.
_SPOT = """
const [selector, name, across, down] = arguments, element = named(selector, name);
// Streamlit loads a widget's code when it is first needed, and the page then moves.
if (!element || element.disabled || shown("[data-testid=stSkeleton]").length) return null;
const box = element.getBoundingClientRect();
const [x, y] = [box.x + across * box.width, box.y + down * box.height].map(Math.round);
const outer = document.elementFromPoint(x, y);
if (element.contains(outer?.shadowRoot?.elementFromPoint(x, y) ?? outer)) return [x, y];
element.scrollIntoView({ block: "center", inline: "nearest" });
return null;
"""
# WebKit's small browser would ask where to save a download, so the link is followed here.
_WATCH = """
window.faults = [];
addEventListener("error", ({ message }) => message.startsWith("ResizeObserver") || faults.push(message));
addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
const [{ click }, { createObjectURL }, blobs] = [HTMLElement.prototype, URL, new Map()];
URL.createObjectURL = (blob) => [...blobs.set(createObjectURL(blob), blob).keys()].at(-1);
HTMLAnchorElement.prototype.click = async function () {
  if (!this.hasAttribute("download")) return click.call(this);
  const reader = new FileReader();
  reader.onload = () => (window.saved = reader.result);
  reader.readAsDataURL(blobs.get(this.href) ?? (await (await fetch(this.href)).blob()));
};
"""


class Tab:
    def __init__(self, send):
        self.send = send

    def run(self, script, *values):
        return self.send("ExecuteScript", script=f"{_HELPERS}{script}", args=values, sandbox=None)

    def wait(self, expression, *values):
        return until(lambda: self.run(f"return {expression}", *values))

    def resize(self, width, height):
        """Sets the size of the page, without the window's frame."""
        across, down = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.send("SetWindowRect", width=width + across, height=height + down)

    def open(self, address):
        self.send("Navigate", url=address)
        self.run(_WATCH)

    def reload(self):
        assert not self.faults()
        self.send("Refresh")
        self.run(_WATCH)

    def faults(self):
        return self.run("return [...faults, ...all('[data-testid=stException]').map((each) => each.textContent)]")

    def text(self, selector):
        return self.wait("shown(arguments[0]).map((each) => each.textContent).join('\\n')", selector)

    def shows(self, selector, words=""):
        self.wait("shown(arguments[0]).some((each) => each.textContent.includes(arguments[1]))", selector, words)

    def settle(self):
        """Waits until the player has drawn, and Python has answered every edit."""
        self.shows(".player")
        self.run("return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done())))")
        self.shows(".player[data-pending='0']")

    def click(self, selector, name="", at=(0.5, 0.5)):
        """`at` is in fractions of its width and height. It must have stood still between two looks."""
        seen = [None]

        def still():
            seen.append(self.run(_SPOT, selector, name, *at))
            return seen[-1] == seen[-2] and seen[-1]

        x, y = until(still)
        acts = [
            {"type": "pointerMove", "x": x, "y": y},
            *({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")),
        ]
        self.send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": acts}])

    def press(self, name):
        self.click("button", name)

    def type(self, keys):
        acts = [{"type": f"key{way}", "value": key} for key in keys for way in ("Down", "Up")]
        self.send("PerformActions", actions=[{"type": "key", "id": "keyboard", "actions": acts}])

    def upload(self, path):
        (element,) = self.wait("all('input[type=file]:enabled')[0]").values()
        self.send("ElementSendKeys", id=element, text=str(path))

    def download(self, selector, name=""):
        self.run("window.saved = null")
        self.click(selector, name)
        return base64.b64decode(self.wait("window.saved").rpartition(",")[2])

    def screenshot(self):
        return base64.b64decode(self.send("TakeScreenshot", full=False))
