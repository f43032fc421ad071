"""Each export gives the labels that were on the screen."""

import csv
import io
import json
import re
import tracemalloc
from dataclasses import replace
from functools import cache

import networkx as nx
import numpy as np
from numpy.testing import assert_allclose

import taco_lib as tl
from taco_lib.files import read_table, texts_from
from taco_lib.player import exports
from taco_lib.player.colours import class_colours
from taco_lib.player.offline import player_html
from taco_lib.player.pyvis_view import pyvis_html
from taco_lib.project.edits import delete_class, keep_labels
from taco_lib.project.model import LabellingJob, View
from taco_lib.project.runs import run_project
from taco_lib.project.texts import rows_to_keep, table_project
from taco_lib.storage.paths import SAMPLE_FOLDER
from taco_lib.storage.project_file import read_project
from tests.packed import offline_files


@cache
def on_the_map():
    """The sample, whose final labels are not all those of the left panel."""
    loaded = texts_from(read_table(SAMPLE_FOLDER / "texts.csv"))
    project = replace(table_project(LabellingJob(loaded, 25, "tfidf"), "mine.csv"), view=View(alone=True))
    runs = run_project(keep_labels(project, rows_to_keep(project, 40)))
    assert runs.answers.labels != runs.traces[0].labels(runs.balance)
    return runs


def swinging():
    """A path whose last step has the middle two the wrong way round."""
    edges, seeds = [[a, b] for a, b in zip("abcde", "bcdef", strict=True)], {"a": "red", "f": "blue"}
    methods = [{"name": "taco", "beta": 0.001}, {"name": "mad"}]
    document = {"version": 1, "edges": edges, "seeds": seeds, "methods": methods, "steps": 10}
    runs = run_project(read_project(json.dumps(document).encode()))
    assert runs.traces[0].labels(step=-1) == ["red", "red", "blue", "red", "blue", "blue"]
    return runs


def in_graphml(runs, key):
    return [data.get(key) for data in nx.read_graphml(io.BytesIO(exports.graphml(runs))).nodes.values()]


def in_csv(runs, key, step):
    rows = csv.DictReader(io.StringIO(exports.steps_csv(runs).decode("utf-8-sig")))
    return [row[key] for row in rows if (row["method"], row["step"]) == ("TACO", str(step))]


def in_pyvis(runs):
    return json.loads(re.search(r"nodes = new vis.DataSet\((\[.*\])\);", pyvis_html(runs).decode())[1])


def test_from_one_map_every_export_gives_the_final_labels():
    runs = on_the_map()
    final = runs.answers.labels
    assert in_graphml(runs, "predicted_label") == in_csv(runs, "predicted_label", 0) == final
    assert not any(in_graphml(runs, "TACO prediction"))
    assert [vertex["title"].rpartition("Final label: ")[2] for vertex in in_pyvis(runs)] == final
    card = offline_files(player_html(runs))["picture"]["card"]
    assert card["alone"] and [runs.project.classes[code] for code in card["answers"]] == final


def test_from_two_panels_of_a_table_each_method_gives_its_own():
    runs = run_project(replace(on_the_map().project, view=View()), on_the_map())
    own = runs.traces[0].labels(runs.balance)
    assert in_graphml(runs, "TACO prediction") == own and not any(in_graphml(runs, "predicted_label"))
    assert [re.search("TACO: (.*), top score", vertex["title"])[1] for vertex in in_pyvis(runs)] == own


def test_a_download_gives_the_answer_and_not_the_last_swing():
    runs, answer = swinging(), ["red"] * 3 + ["blue"] * 3
    assert in_graphml(runs, "TACO prediction") == in_csv(runs, "answer", 10) == answer
    assert in_csv(runs, "label", 10) == runs.traces[0].labels(step=10)
    mean = runs.traces[0].scores[-2:].mean(axis=0)
    assert_allclose(in_graphml(runs, "TACO mu[red]"), mean[:, 1])
    assert in_graphml(runs, "TACO margin") == runs.traces[0].margins().tolist()
    assert [re.search(r"TACO: (\w+)", vertex["title"])[1] for vertex in in_pyvis(runs)] == answer


def test_pyvis_keeps_each_classs_colour_after_another_is_deleted():
    before = on_the_map().project
    colour_of = dict(zip(before.classes, class_colours(before), strict=True))
    after = delete_class(before, before.classes[0])
    drawn = dict(zip(after.graph.names, in_pyvis(run_project(after)), strict=True))
    assert all(drawn[name]["color"]["background"] == colour_of[label] for name, label in after.seeds.items())


def test_graphml_keeps_line_ends_and_quotes():
    text = 'a "b" & <c>\r\n\td '
    document = {"version": 1, "vertices": [{"name": "x'\"y", "text": text}, {"name": "z", "text": ""}]}
    graph = nx.read_graphml(io.BytesIO(exports.graphml(run_project(read_project(json.dumps(document).encode())))))
    assert graph.nodes["x'\"y"]["text"] == text


def test_graphml_takes_at_most_three_times_its_size_in_memory():
    graph = tl.Graph.from_features(points := np.random.default_rng(0).normal(size=(1000, 2)))
    runs = tl.compare(tl.propagate(graph, {0: "a", 1: "b"}), positions=points)._runs
    tracemalloc.start()
    size = len(exports.graphml(runs))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * size
