"""`compare` in a frame, as a notebook shows it."""

import re

import numpy as np
from numpy.testing import assert_allclose
from playwright.sync_api import expect

import taco_lib as tl
from taco_lib.player import offline
from tests.helpers import random_problem


def test_a_vertex_of_a_larger_graph_has_its_image_and_the_librarys_numbers(page, monkeypatch):
    monkeypatch.setattr(offline, "PAGES", 60)  # too few for every step
    weights, seeds = random_problem(0, density=0.3)
    graph = tl.Graph.from_adjacency(weights)
    traces = [tl.propagate(graph, seeds, method, 6) for method in (tl.Taco(), tl.Mad())]
    row = max(set(graph.names) - set(seeds))
    page.set_content(tl.compare(*traces, images=np.eye(len(graph), 16))._repr_html_())
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="More", exact=True).click()
    frame.get_by_placeholder("Find a vertex").fill(str(row))
    frame.get_by_placeholder("Find a vertex").press("Enter")
    expect(frame.locator(".inspector img")).to_be_visible()
    for step in (6, 5):
        frame.get_by_role("slider", name="Step", exact=True).fill(str(step))
        for number, trace in enumerate(traces):
            column = frame.locator(f".inspector [data-panel='{number}']")
            expect(column).to_contain_text(f"the scores at step {step - 1}")
            adds = [float(cell.get_attribute("title")) for cell in column.locator("tbody td:last-child").all()]
            table = trace.explain(row, trace.labels(step=step)[row], step=step).tables[0]
            assert_allclose([sum(adds), max(adds)], [table.total, table.values[:, -1].max()], rtol=1e-3)
    frame.get_by_role("slider", name="Step", exact=True).fill("4")
    expect(column).to_contain_text(f"{traces[1].scores[4, row].max():.4g}")
    expect(column).to_contain_text(re.compile(r"working for that class only at steps .*5 and 6"))

    frame.get_by_role("button", name="Present").click()
    page.wait_for_function("document.fullscreenElement")
    page.evaluate("document.exitFullscreen()")
    expect(frame.get_by_role("button", name="Present")).to_be_visible()
