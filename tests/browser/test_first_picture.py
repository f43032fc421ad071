"""What makes the first pictures come soon must not change what they are."""

from playwright.sync_api import expect

from tests.browser.player import Player
from tests.browser.texts import Texts


def test_the_first_request_brings_the_picture_and_its_player_stays(page, server):
    with page.expect_request("**/taco-lab-mail") as first:
        response = page.goto(server)
    assert first.value.post_data_json["player"] == "explore"
    announced = [link.partition(">")[0].strip(" <.") for link in response.headers["link"].split(",")]
    assert all(any(name in path for path in announced) for name in ("BidiComponent", "taco-lab-player"))
    assert all("javascript" in page.request.get(server + path).headers["content-type"] for path in announced)
    player = Player(page).settle()
    player.root.evaluate("root => root.dataset.first = 'yes'")
    player.blank()
    expect(player.root).to_have_attribute("data-first", "yes")


def test_the_preview_shows_cells_as_text(page, server):
    cells = ['"><img src=x onerror=alert(1)>', "</table><style>*{display:none}</style>", "**a** &amp; $b$"]
    page.goto(f"{server}/texts")
    Texts(page).upload(("text", "<b>label</b>"), [(f"{cell} and more words", "x") for cell in cells * 2])
    preview = page.get_by_role("region", name="The first rows")
    expect(preview.locator("th")).to_have_text(["text", "<b>label</b>"])
    expect(preview.locator("td:first-child")).to_have_text([f"{cell} and more words" for cell in cells])
    expect(preview.locator("img, b")).to_have_count(0)
