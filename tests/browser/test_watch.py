"""Watch: from an upload to a muted hub's close-up, and on through its neighbours, its chain, the chart and the tour."""

import re

from playwright.sync_api import expect

from tests.browser.texts import SAMPLE, Texts


def watching(page, server):
    page.goto(f"{server}/texts")
    rows = [
        (text, label if row % 9 == 0 else "", label)
        for row, (text, label) in enumerate(zip(SAMPLE.texts, SAMPLE.labels, strict=True))
    ]
    texts = Texts(page).upload(("text", "label", "truth"), rows)
    page.get_by_role("button", name="Build the graph").click()
    expect(page.locator(".lists li").first).to_be_visible(timeout=90_000)
    texts.root.press("End")
    return texts.settle()


def test_a_muted_hub_is_one_click_from_a_built_upload(page, server):
    texts = watching(page, server)
    story, callout, first = (page.locator(each).first for each in (".story", ".callout", ".lists li button"))
    expect(texts.card).to_be_hidden()
    expect(page.locator(".summary")).to_contain_text(re.compile(r"it fixes \d+ and breaks \d+|changes none"))
    assert all(canvas.bounding_box()["height"] >= 380 for canvas in page.locator(".frame canvas").all())
    assert page.locator(".transport").bounding_box()["y"] < 768 - 28

    title, because = first.locator("strong").inner_text(), first.locator(".muted").inner_text().removeprefix("Muted ")
    first.click()
    expect(story).to_contain_text(title.rstrip("…"))
    expect(callout).to_contain_text(because.rstrip("."))
    page.get_by_role("switch", name="Confidence").click()
    expect(callout).to_contain_text("With confidence off, every vertex is heard alike.")
    expect(first).to_have_attribute("aria-current", "true")

    texts.click(0.1, 0.08)  # the first neighbour that is quoted
    expect(story).not_to_contain_text(title.rstrip("…"))
    chosen = texts.settle().root.locator(".story p").inner_text()
    page.get_by_role("button", name="How it got here").click()
    expect(page.locator(".chains")).to_contain_text(re.compile("Seed: .*both have: .*Step|It is a seed"))
    page.get_by_role("button", name="Equations").click()
    expect(texts.explanation(0)).to_contain_text("Its score is a weighted average")
    expect(texts.explanation(0)).not_to_contain_text(re.compile(r"vertex \d"))
    page.reload()
    expect(page.locator(".story p")).to_have_text(chosen, timeout=90_000)
    texts.root.press("Escape")
    expect(texts.root).not_to_have_class(re.compile("close-up"))


def test_the_tour_and_the_chart_lead_to_close_ups(page, server):
    texts = watching(page, server)
    story = page.locator(".story")
    page.get_by_role("button", name="Tour").click()
    expect(story).to_contain_text(re.compile(r"1 of \d\. \d+ labels spread over \d+ texts"))
    story.get_by_role("button", name="Next").click()
    expect(story).to_contain_text("is a muted hub")
    expect(texts.root).to_have_class(re.compile("close-up"))
    texts.root.press("Escape")
    expect(story).to_contain_text("Each dot is a text")

    page.get_by_role("button", name="Chart").click()
    chart = page.locator(".chart canvas")
    expect(chart).to_be_visible()
    box = chart.bounding_box()
    chart.click(position={"x": 0.3 * box["width"], "y": 0.25 * box["height"]})
    expect(story).to_contain_text("This text (")
    expect(chart).to_be_visible()
