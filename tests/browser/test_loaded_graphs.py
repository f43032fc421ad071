"""A graph from a file, from the Load dialog to Tables, Find, the menu and Sweep."""

import networkx as nx
from playwright.sync_api import expect


def blogs():
    """1,770 edges, more than are drawn. Names replace the ids, and 50 of the 60 vertices have a class."""
    graph = nx.complete_graph(range(101, 161))
    nx.set_node_attributes(graph, {vertex: f"blog {261 - vertex}0" for vertex in graph}, "name")
    nx.set_node_attributes(graph, {vertex: ("left", "right")[vertex % 2] for vertex in range(101, 151)}, "class")
    return {"name": "blogs.graphml", "mimeType": "text/xml", "buffer": "".join(nx.generate_graphml(graph)).encode()}


def type_in(place, label, text):
    place.get_by_label(label, exact=True).fill(text)
    place.get_by_label(label, exact=True).press("Enter")


def test_a_loaded_graph_has_its_name_and_counts_hides_labels_and_is_reached_by_id(explore, page):
    dialog, sidebar, keep = page.get_by_role("dialog"), page.get_by_test_id("stSidebar"), "Labels to keep a class"
    page.get_by_role("button", name="Load", exact=True).click()
    dialog.locator("input[type=file]").first.set_input_files(blogs())
    expect(dialog).to_contain_text("10 seeds, and 40 hidden labels")
    type_in(dialog, keep, "2")
    expect(dialog).to_contain_text("4 seeds, and 46 hidden labels")
    dialog.get_by_role("button", name="Open", exact=True).last.click()
    expect(explore.root).to_contain_text("blogs.graphml")

    explore.press("Tables")
    tables = explore.root.get_by_label("Tables", exact=True).filter(has=page.locator("table"))
    expect(tables).to_contain_text("60 vertices, 1,770 edges, 4 seeds")
    expect(tables).to_contain_text("The first 100 of the 1,200 drawn edges")
    type_in(sidebar, keep, "7")
    expect(tables).to_contain_text("1,770 edges, 14 seeds")
    explore.press("Undo")
    expect(tables).to_contain_text("1,770 edges, 4 seeds")
    expect(sidebar.get_by_label(keep, exact=True).first).to_have_value("2")

    explore.find("155")  # "blog 1550" comes first, and holds these digits too
    expect(explore.root.locator(".inspector")).to_contain_text("blog 1060")
    explore.root.press("m")
    explore.press("Edge to…")
    page.keyboard.type("blog 1020\n0\n")  # It is not among the edges that are drawn.
    page.get_by_text("Sweep", exact=True).click()
    explore.find("159")
    expect(page.locator(".js-plotly-plot")).to_contain_text("blog 1020, against")
    project = explore.project()
    assert len(project["edges"]) == 1769 and not any({"blog 1020", "blog 1060"} == {*e[:2]} for e in project["edges"])

    page.get_by_role("radio", name="By step", exact=True).click()
    charts = page.locator(".js-plotly-plot")
    expect(charts).to_have_count(4)
    expect(charts.last).to_contain_text("the cost that it tries to lower")
    tops = "charts => new Set(charts.map(chart => chart.getBoundingClientRect().top)).size"
    assert charts.evaluate_all(tops) == 2
    page.set_viewport_size({"width": 820, "height": 768})  # Beside the sidebar, two charts would not fit.
    page.wait_for_function(f"({tops})([...document.querySelectorAll('.js-plotly-plot')]) === 4")
