"""The main jobs, in Firefox and in WebKit."""

import io
import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from PIL import Image

import taco_lib as tl
from taco_lib.files import csv_bytes, read_table
from taco_lib.lessons.built_in import lesson_at, lesson_files
from taco_lib.player.offline import player_html
from taco_lib.player.site.publish import publish
from taco_lib.project.runs import run_project
from taco_lib.storage.examples import example
from tests.browser.texts import FIRSTS, SAMPLE
from tests.course.samples import QUESTION, lesson
from tests.other_browsers.engines import firefox, until
from tests.other_browsers.tab import END, ESCAPE, LEFT, Tab

CANVAS, SVG_TEXT = ".frame canvas", "{http://www.w3.org/2000/svg}text"
# In each explanation: whether its last equation ends inside it, and whether its table needs no scrolling sideways.
RESULTS_IN_SIGHT = """shown('.inspector .column').every((column) => column.scrollWidth <= column.clientWidth + 1 &&
  [...column.querySelectorAll('math')].at(-1).getBoundingClientRect().bottom <=
  column.getBoundingClientRect().bottom)"""
CHOICE_FITS = """const [list] = shown('.inspector select'), style = getComputedStyle(list);
  const ruler = Object.assign(document.createElement('canvas').getContext('2d'), { font: style.font });
  const room = list.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
  return style.appearance === 'none' && ruler.measureText(list.selectedOptions[0].text).width <= room + 1"""


@pytest.fixture(scope="module")
def offline_player(tmp_path_factory):
    page = tmp_path_factory.mktemp("offline") / "player.html"
    page.write_text(player_html(run_project(example("figure1"))), encoding="utf-8")
    return page.as_uri()


def height_of_ink(picture, box):
    _, top, _, bottom = picture.crop(box).convert("L").point(lambda grey: grey < 170).getbbox() or (0, 0, 0, 0)
    return bottom - top


def root_sign_covers_what_is_under_it(tab):
    left, inside, top, right, bottom = tab.wait("""shown("msqrt").map((root) => {
      const { left, top, right, bottom } = root.getBoundingClientRect();
      return [left, root.firstChild.getBoundingClientRect().left, top, right, bottom];
    })[0]""")
    picture = Image.open(io.BytesIO(tab.screenshot()))
    sign, rest = (height_of_ink(picture, (start, top, end, bottom)) for start, end in ((left, inside), (inside, right)))
    return sign >= rest - 2 > 0


def inspect_figure_1(tab):
    """Vertex B has the library's score, at the last step and at the one before."""
    project = example("figure1")
    trace = tl.propagate(project.graph, project.seeds, project.methods[0], steps=project.steps)
    scores = trace.scores[:, project.graph.index["B"], trace.classes.index("+")]
    tab.settle()
    tab.press("Step by step")
    tab.shows(".pseudocode math")
    tab.press("Score")
    for keys, step in ((END, project.steps), (LEFT, project.steps - 1)):
        tab.type(keys)
        tab.shows(".inspector .bar", f"B at step {step}")
        tab.shows(".inspector [data-panel='0']", f"μ(+) = {scores[step]:.4g}")


def export_png(tab):
    """It has its size, and ink where the equation goes. Its twin, the SVG, shows that a subscript is lowered."""
    tab.press("Export")
    tab.click("dialog label", "Equation")
    picture = Image.open(io.BytesIO(tab.download("button", "PNG")))
    assert picture.size == (2560, 1440) and picture.convert("L").crop((400, 1170, 900, 1270)).getextrema()[0] < 80
    signs = [(each.text, each.attrib) for each in ElementTree.fromstring(tab.download("button", "SVG")).iter(SVG_TEXT)]
    letter, subscript = next((first, second) for (a, first), (b, second) in pairwise(signs) if (a, b) == ("w", "i"))
    assert float(subscript["y"]) - float(letter["y"]) > 0.15 * float(letter["font-size"])
    tab.press("Close")


def has_vertices(tab, names):
    """The graph, once Python has answered, is these vertices and nothing else."""
    tab.settle()
    tab.wait("shown('textarea[aria-label=\"The graph as text\"]')[0]?.value === arguments[0]", "\n".join([*names, ""]))


def test_figure_1_is_inspected_and_exported(tab, server):
    tab.open(server)
    inspect_figure_1(tab)
    tab.wait(RESULTS_IN_SIGHT)
    assert tab.run(CHOICE_FITS)
    tab.wait("[...document.fonts].some(({family, status}) => family.includes('TACO Maths') && status === 'loaded')")
    tab.press("Trust")
    until(lambda: root_sign_covers_what_is_under_it(tab))
    export_png(tab)


def test_the_offline_player_does_the_same(tab, offline_player):
    tab.open(offline_player)
    inspect_figure_1(tab)
    tab.shows("button[aria-pressed=true]", "Score")
    export_png(tab)


def test_the_dials_turn_and_a_drawing_is_undone_and_kept(tab, server):
    tab.open(server)
    tab.press("Examples")
    tab.click(".player button", "Two dials")
    tab.shows(".dials[data-ready]")
    tab.click("td[data-at='64,4']")
    tab.shows(".dials", "32 of 64")
    tab.shows(".dial-map [aria-current=true]", "26%")

    tab.press("Examples")
    tab.click(".player button", "Blank")
    tab.shows(".player[data-tool=vertex]")
    tab.press("As text")
    tab.settle()
    for across in (0.2, 0.4, 0.6, 0.8):
        tab.click(CANVAS, at=(across, 0.5))
    has_vertices(tab, "1234")
    tab.press("Undo")
    has_vertices(tab, "123")
    tab.shows("button.status", "Work kept")
    tab.reload()
    tab.settle()
    tab.press("Draw")
    tab.press("As text")
    has_vertices(tab, "123")


def test_a_csv_is_watched_in_a_close_up_labelled_by_quick_keys_and_downloaded(tab, server, tmp_path):
    given = {SAMPLE.texts[row]: SAMPLE.labels[row] for row in range(0, len(SAMPLE.texts), 9)} | FIRSTS
    (tmp_path / "mine.csv").write_bytes(csv_bytes(("text", "label"), [(t, given.get(t, "")) for t in SAMPLE.texts]))
    tab.open(f"{server}/texts")
    tab.upload(tmp_path / "mine.csv")
    tab.shows("[data-test-script-state=notRunning]", "300 rows")
    tab.click("button p", "Build the graph")
    title = tab.text(".lists li:first-child strong")
    tab.click(".lists li button")
    tab.shows(".player.close-up .story", title.rstrip("…"))
    tab.type(ESCAPE)

    tab.press("Label")
    tab.shows(".card .heading", "Label next · row")
    tab.settle()
    keys = "112233441234"
    tab.run("""window.inHand = [];
      addEventListener("keydown", () => inHand.push(shown("[aria-label='In hand']")[0].textContent), true)""")
    tab.type(keys)
    given |= {text: SAMPLE.classes[int(key) - 1] for text, key in zip(tab.run("return inHand"), keys, strict=True)}
    tab.shows("[data-testid=stSidebar]", f": {len(given)} given")
    tab.settle()
    (tmp_path / "labelled.csv").write_bytes(tab.download("[data-testid=stSidebar] button p", "CSV"))
    table = read_table(tmp_path / "labelled.csv")
    assert {text: label for text, label in zip(*map(table.column, ("text", "label")), strict=True) if label} == given


def test_a_lesson_is_taken(tab, server):
    tab.open(f"{server}/learn")
    stages = lesson_at(next(iter(lesson_files().values()))).stages
    tab.shows(".toolbar", f"Stage 1 of {len(stages)}")
    tab.press("Stage 2")
    tab.shows(".lesson .words", re.split(r"[$*`\[]", stages[1].text)[0])


def test_a_published_site_is_used_at_a_phones_width(tab, tmp_path):
    publish(
        {"small": lesson({"text": r"See $\sqrt{\sigma_b}$."}, {"question": QUESTION}, markup=True)},
        tmp_path / "site",
    )
    tab.resize(390, 844)
    tab.open((tmp_path / "site" / "index.html").as_uri())
    until(lambda: root_sign_covers_what_is_under_it(tab))
    tab.press("Next")
    tab.click(".question button", "−")
    tab.shows(".question", "Right!")
    tab.press("Step by step")
    tab.shows(".pseudocode math")
    tab.wait("innerWidth === 390 && document.documentElement.scrollWidth <= 390")


def test_firefox_with_site_data_blocked_draws_and_says_that_it_keeps_nothing(server, tmp_path):
    with firefox(tmp_path, preferences={"network.cookie.cookieBehavior": 2}) as send:
        tab = Tab(send)
        tab.open(server)
        tab.press("Draw")
        tab.shows(".player[data-tool=vertex]")
        tab.settle()
        tab.click(CANVAS, at=(0.05, 0.06))
        tab.shows(".panel .status", "1 isolated")
        tab.shows(".warning", "it does not allow this page to store anything")
