"""What the picture, the inspector, the charts and the exports say, against the runs themselves."""

import csv
import io
import subprocess
import sys
from dataclasses import replace

import networkx as nx
import pytest
from numpy.testing import assert_allclose

import taco_lib as tl
from taco_lib.files import File, read_graph
from taco_lib.methods import METHODS
from taco_lib.player import charts, exports
from taco_lib.player.inspector import ROWS_SHOWN, inspect_vertex
from taco_lib.player.scene import build_scene
from taco_lib.player.wire import encode
from taco_lib.project.edits import rename_vertex
from taco_lib.project.runs import run_project
from taco_lib.storage.examples import example
from taco_lib.storage.project_file import read_project
from tests.helpers import AWKWARD, awkward_project

FIGURE_1 = run_project(example("figure1"))


def test_the_rows_on_show_add_up_for_every_vertex_hubs_included():
    results = run_project(replace(example("figure1"), steps=12))
    graph = results.project.graph
    for name in graph.names:
        for panel in inspect_vertex(results, name)["panels"]:
            for course in panel["classes"].values():
                for score, page in zip(course["scores"][1:], course["pages"][1:], strict=True):
                    table = page["tables"][0]
                    assert len(table["rows"]) <= ROWS_SHOWN + 3
                    expanded = [each for row in table["rows"] for each in row.get("rows", [row])]
                    assert sum(row["vertex"] for row in expanded) == graph.degrees[graph.index[name]]
                    assert_allclose(sum(row["values"][-1] for row in expanded), score, atol=1e-14)
                    assert_allclose(sum(row["values"][-1] for row in table["rows"]), score, atol=1e-14)
                    assert_allclose(sum(row["values"][table["columns"].index("share")] for row in table["rows"]), 1)


@pytest.mark.parametrize("name", METHODS)
def test_every_method_works_in_a_panel_or_says_what_it_lacks(name):
    project = example("two_moons")
    results = run_project(replace(project, methods=(tl.Taco(), tl.make_method(name)), steps=4))
    assert encode({"scene": build_scene(results), "inspection": inspect_vertex(results, "50")})
    assert (results.traces[1] is not None) == (METHODS[name].needs in ("graph", "vectors"))
    assert (
        results.traces[1] is not None or "Use texts" in results.panels[1].refusal or "two" in results.panels[1].refusal
    )
    assert charts.change_chart(results)
    graph = nx.read_graphml(io.BytesIO(exports.graphml(results)))
    rows = list(csv.DictReader(io.StringIO(exports.steps_csv(results).decode("utf-8-sig"))))
    for title, panel_run, trace in results.ran:
        labels = trace.labels(panel_run.balance)
        assert [data.get(f"{title} prediction") for data in graph.nodes.values()] == labels
        assert [row["answer"] or None for row in rows if (row["method"], row["step"]) == (title, "0")] == labels


def test_the_csv_holds_every_step_exactly():
    rows = list(csv.DictReader(io.StringIO(exports.steps_csv(FIGURE_1).decode("utf-8-sig"))))
    assert len(rows) == 2 * 101 * 29
    row, trace = next(row for row in rows if (row["step"], row["vertex"]) == ("7", "A")), FIGURE_1.traces[0]
    where = 7, trace.graph.index["A"], trace.classes.index("+")
    assert (float(row["mu[+]"]), float(row["sigma[+]"])) == (trace.scores[where], trace.sigma[where])


def test_exports_keep_text_as_text_and_graphml_loads_again():
    results = run_project(read_project(awkward_project()))
    cells = {cell for row in csv.reader(io.StringIO(exports.steps_csv(results).decode("utf-8-sig"))) for cell in row}
    assert "'=1+1" in cells and "=1+1" not in cells and {AWKWARD[0], "$x$", "**a**"} <= cells
    graph = nx.read_graphml(io.BytesIO(exports.graphml(results)))
    assert list(graph) == AWKWARD and graph.nodes["$x$"]["TACO prediction"] == results.traces[0].labels()[2]
    loaded = read_graph(File(exports.graphml(results), "out.graphml"))
    assert (
        loaded.seeds == results.project.seeds and (loaded.graph.adjacency != results.project.graph.adjacency).nnz == 0
    )


def test_the_first_picture_needs_nothing_heavy_and_the_mathematics_no_user_interface():
    program = (
        "import sys; from taco_lib.storage.examples import example; from taco_lib.project.runs import run_project;"
        "from taco_lib.player.scene import build_scene; build_scene(run_project(example('figure1')));"
        "print(sorted({'numba', 'sklearn', 'streamlit', 'plotly', 'pandas', 'networkx'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout == "[]\n"


def test_a_classifier_has_not_started_at_step_0_unless_it_is_trained_by_then():
    methods = (METHODS["svm"](), METHODS["tsvm"]())
    results = run_project(replace(example("figure1"), methods=methods, feature_source="positions"))
    svm, tsvm = (panel["run"]["notes"] for panel in build_scene(results)["panels"])
    others = len(results.project.graph) - len(results.project.seeds)
    assert svm[0] == f"The seeds · No label: {others} not started"
    assert not any("not started" in note for note in [*svm[1:], *tsvm])
    assert exports.steps_csv(results).count(b"not started") == others


def test_a_vertex_whose_name_is_a_number_does_not_read_as_a_count():
    results = run_project(rename_vertex(example("figure1"), "B", "260"))
    assert build_scene(results)["captions"][-1].startswith("Step 100: they disagree on vertex 260. ")
