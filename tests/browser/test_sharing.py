"""The inspector, saving and reopening, links, pictures and the offline player; and text that must stay text."""

import json
import re
import socket
import socketserver
import threading
from contextlib import suppress
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import taco_lib as tl
from benchmarks.serving import PLAIN_HOST
from taco_lib.player.pyvis_view import pyvis_html
from taco_lib.project.runs import run_project
from taco_lib.storage.link import read_link
from taco_lib.storage.project_file import read_project, write_project
from tests.browser.player import Player
from tests.course.test_private_texts import SECRETS, table
from tests.helpers import AWKWARD, awkward_project, path_graph


def test_the_inspector_follows_the_step_and_its_rows_add_up(explore, page):
    explore.click(0.45, 0.5)
    taco, mad = explore.explanation(0), explore.explanation(1)
    expect(taco.locator("math").last).to_have_text("=0.1486")
    page.keyboard.press("ArrowLeft")
    expect(taco).to_contain_text("the scores at step 98")
    page.get_by_role("slider", name="Step", exact=True).fill("7")
    expect(taco).to_contain_text("the scores at step 6")
    for column in (taco, mad):
        adds = [float(cell.get_attribute("title")) for cell in column.locator("tbody td:last-child").all()]
        assert np.isclose(sum(adds), float(column.locator("tfoot td").get_attribute("title")), rtol=1e-12)
        expect(column.locator("tfoot")).to_be_in_viewport()

    canvas = explore.root.locator("canvas").first
    unlit = canvas.screenshot()
    taco.get_by_role("button", name="A", exact=True).hover()
    assert explore.settle() and canvas.screenshot() != unlit

    explore.press("Trust")
    expect(taco).to_contain_text("The disagreement D behind σ")
    expect(mad).to_contain_text("abandon")
    expect(explore.root.get_by_role("button", name="Unpin")).to_be_visible()
    explore.find("A")
    explore.press("Over the steps")
    expect(taco.locator("polyline")).to_have_count(4)


def test_a_saved_project_and_a_link_restore_the_view(explore, page, server):
    explore.find("C")
    explore.press("Zoom in")
    page.get_by_role("slider", name="Step", exact=True).fill("7")
    page.get_by_label("What the colours show").select_option(label="Only “+”")
    expect(explore.root.locator(".legend")).to_contain_text("Only “+”")
    explore.press("More")
    picture = explore.settle().root.locator("canvas").first.evaluate("canvas => canvas.toDataURL()")
    saved = explore.download("Project file")
    page.get_by_role("button", name="Save and share").click()
    link = page.get_by_role("dialog").locator("code").inner_text()

    for address, file in ((link, None), (server, saved)):
        other = Player(page.context.new_page())
        other.page.goto(address)
        other.settle().open_sidebar()
        if file:
            other.load_project(file)
        expect(other.root.locator(".inspector .bar")).to_contain_text("C at step 7")
        other.page.evaluate("document.fonts.ready")
        assert other.settle().root.locator("canvas").first.evaluate("canvas => canvas.toDataURL()") == picture
        other.page.close()

    page.goto(link[:-40])
    expect(page.get_by_text("This link is damaged or cut short")).to_be_visible()


def test_the_offline_player_plays_explains_and_makes_pictures(explore, page, tmp_path):
    explore.load_project(awkward_project(full=True))
    explore.at_step(4)
    (tmp_path / "player.html").write_bytes(explore.download("Offline player"))
    assert "Copyright (c) 2017 Matt DesLauriers" in (tmp_path / "player.html").read_text(encoding="utf-8")  # gifenc
    page.context.set_offline(True)
    page.goto((tmp_path / "player.html").as_uri())
    player = Player(page).settle()

    assert Image.open(player.picture("png")).size == (2560, 1440)
    still = np.array(Image.open(player.picture("png")).convert("RGB").reduce(16), dtype=float)
    with Image.open(player.picture("gif")) as film:
        assert film.n_frames > 5  # with frames between the steps
        first = np.array(film.convert("RGB").reduce(8), dtype=float)
        film.seek(film.n_frames - 1)
        last = np.array(film.convert("RGB").reduce(8), dtype=float)
    assert np.abs(last - still).mean() < 1.5 and np.abs(last - still).mean() < np.abs(first - still).mean()
    words = " ".join(ElementTree.parse(player.picture("svg")).getroot().itertext())
    assert all(text in words for text in AWKWARD[1:]) and "trusted less" in words

    player.find("=1+1")
    player.press("Trust")
    expect(player.explanation(0).get_by_label("Covariance", exact=True)).to_be_visible()
    expect(player.explanation(0).get_by_label("The covariance as an ellipse")).to_be_visible()
    player.press("Present")
    expect(player.root).to_have_js_property("offsetWidth", 1366)
    assert page.evaluate("window.attacked") is None


def test_awkward_text_stays_text_on_the_page(explore, page):
    explore.load_project(awkward_project())
    expect(explore.root.locator(".headline")).to_contain_text(AWKWARD[0])
    page.mouse.move(*explore.spot(0.5, 0.5))
    expect(page.locator(".tooltip").first).to_contain_text(AWKWARD[0])
    explore.find(AWKWARD[0])
    expect(explore.explanation(0).locator("tbody")).to_contain_text("$x$")
    explore.press("Tables")
    expect(page.get_by_label("Edges").get_by_text("**a**").first).to_be_visible()
    page.get_by_text("Sweep", exact=True).click()
    expect(page.get_by_text("Its answer:")).to_contain_text("**a**")
    expect(page.locator(".js-plotly-plot").first).to_contain_text("“$x$”")
    expect(page.locator(".js-plotly-plot").first).to_contain_text(AWKWARD[0][:30])
    assert page.locator("img[onerror], .katex").count() == 0 and page.evaluate("window.attacked") is None


def test_the_pyvis_view_works_offline_and_keeps_text_as_text(page, tmp_path):
    document = json.loads(awkward_project())
    document["vertices"][0]["text"] = f'<a href="x">{AWKWARD[0]}</a></script>'
    (tmp_path / "view.html").write_bytes(pyvis_html(run_project(read_project(json.dumps(document).encode()))))
    page.goto((tmp_path / "view.html").as_uri())
    place = page.evaluate("network.fit(), network.canvasToDOM(network.getPosition(0))")
    box = page.locator("canvas").bounding_box()
    page.mouse.move(box["x"] + place["x"], box["y"] + place["y"], steps=4)
    expect(page.locator(".vis-tooltip")).to_contain_text(AWKWARD[0])
    expect(page.get_by_role("heading")).to_have_text(AWKWARD[0])
    expect(page.get_by_label("Legend")).to_contain_text("$x$")
    expect(page.locator("canvas")).to_be_in_viewport(ratio=0.99)
    assert page.title() == AWKWARD[0] and page.evaluate("window.attacked") is None


def test_a_link_is_copied_over_plain_http_on_a_phone(browser, server):
    with browser.new_context(viewport={"width": 390, "height": 760}) as context:
        page = context.new_page()
        page.goto(server.replace("127.0.0.1", PLAIN_HOST))
        Player(page).settle()
        assert page.evaluate("[isSecureContext, navigator.clipboard]") == [False, None]
        page.get_by_test_id("stExpandSidebarButton").click()
        page.get_by_role("button", name="Save and share").click()
        page.get_by_role("button", name="Copy link").click()
        expect(page.get_by_text("Copied.")).to_be_visible()
        link = page.get_by_role("dialog").locator("code").inner_text()
        page.goto("data:text/html,<textarea></textarea>")
        page.locator("textarea").press("ControlOrMeta+v")
        expect(page.locator("textarea")).to_have_value(link)
        assert link.startswith(f"http://{PLAIN_HOST}:") and len(link) > 200


def test_a_trace_shows_as_the_player_in_a_notebook(page):
    page.set_content(tl.propagate(path_graph(5), {0: 1, 4: "1"})._repr_html_())
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="Step back").click()
    expect(frame.get_by_text("Step 9 of 10")).to_be_visible()
    expect(frame.locator(".status")).to_have_text("No label: 1 tie")


@pytest.fixture
def behind_a_proxy(server):
    """The server's address under /lab/, which the proxy strips. Other paths are not found."""

    class Proxy(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError), socket.create_connection(("127.0.0.1", int(server.rpartition(":")[2]))) as far:
                threading.Thread(target=self.answer, args=(far,), daemon=True).start()
                while data := self.request.recv(1 << 16):
                    if re.match(rb"[A-Z]+ /(?!lab/)", data):
                        return self.request.sendall(b"HTTP/1.1 404 Not Found\r\ncontent-length: 0\r\n\r\n")
                    far.sendall(re.sub(rb"^([A-Z]+) /lab/", rb"\1 /", data))

        def answer(self, far):
            with suppress(OSError):
                while data := far.recv(1 << 16):
                    self.request.sendall(data)
                self.request.shutdown(socket.SHUT_RDWR)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Proxy) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{proxy.server_address[1]}/lab/"
        proxy.shutdown()


def test_a_link_from_texts_works_behind_a_proxy_and_holds_the_texts_only_when_asked(page, behind_a_proxy):
    page.goto(behind_a_proxy)
    player, dialog = Player(page).settle(), page.get_by_role("dialog")
    player.load_project(write_project(table()))
    expect(page.get_by_text("dossierq.csv:")).to_be_attached()
    player.settle().open_sidebar()
    page.get_by_role("button", name="Save and share").click()
    expect(dialog).to_contain_text("and no texts.")
    link = dialog.locator("code").inner_text()
    assert not [word for word in SECRETS if word.encode() in write_project(read_link(link.partition("?p=")[2]))]
    with page.expect_download() as saving:
        dialog.get_by_role("button", name="Project file").click()
    assert saving.value.suggested_filename == "dossierq.json"

    dialog.get_by_text("Put my texts").click()
    expect(dialog).to_contain_text("every text in full")
    expect(dialog.locator("code")).not_to_have_text(link)
    assert read_link(dialog.locator("code").inner_text().partition("?p=")[2]).texts == table().texts

    assert link.startswith(f"{behind_a_proxy}?p=")
    page.goto(link)
    expect(player.root.locator(".headline")).to_contain_text("Shared graph")
