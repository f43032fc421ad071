"""A link or a site holds a user's texts only if they ask for that."""

import base64
import re
import zlib
from dataclasses import replace

import pytest

import taco_lib as tl
from taco_lib.cli import main
from taco_lib.files import csv_bytes, read_table, texts_from
from taco_lib.lessons.draft import Draft
from taco_lib.lessons.text_graphs import sample_texts
from taco_lib.player.findings import Findings
from taco_lib.player.tour import tour
from taco_lib.project.edits import apply
from taco_lib.project.model import LabellingJob, View
from taco_lib.project.runs import run_project
from taco_lib.project.sharing import contents, without_texts
from taco_lib.project.texts import as_graph, table_project
from taco_lib.storage.examples import example
from taco_lib.storage.link import read_link, write_link
from taco_lib.storage.project_file import write_project
from taco_lib.ui.share import file_stem
from tests.packed import inflate

ROWS = [
    ("zebrax quokkaz", "up", "memoq"),
    ("zebrax quokkaz okapiq", "", "memoq"),
    ("okapiq narwhalk", "", ""),
    ("narwhalk tapirk", "down", ""),
]
SECRETS = ("zebrax", "quokkaz", "okapiq", "narwhalk", "tapirk", "memoq", "dossierq", "keywordq", "queryq")
QUICK = (tl.make_method("lp"),) * 2


def table(methods=QUICK):
    loaded = texts_from(
        read_table(csv_bytes(("text", "label", "memo"), ROWS)), text_column="text", label_column="label"
    )
    project = table_project(LabellingJob(loaded, 2, "tfidf"), "dossierq.csv")
    project = apply(project, ["set_keywords", "up", "keywordq"])
    return replace(project, methods=methods, steps=2, view=View(selected="2", query="queryq"))


def copy_in_explore(methods=QUICK):
    return replace(as_graph(table(methods), False), note="About zebrax.", view=View(query="queryq"))


def drafted():
    draft = Draft()
    draft.add(copy_in_explore())
    for name, value in {"text": "Ours.", "kind": "number", "ask": "?", "number": "1", "explanation": "So."}.items():
        setattr(draft.stage, name, value)
    return draft.lesson().source


def secrets_in(data):
    return {word for word in SECRETS if word.encode() in data.lower()}


def site(folder, data, *options):
    """Its page, and every data file unpacked."""
    (folder / "mine.json").write_bytes(data)
    assert main(["publish", str(folder / "mine.json"), "-o", str(folder / "site"), *options]) == 0
    files = [path.read_bytes() for path in (folder / "site").rglob("*.js")]
    unpacked = [inflate(re.search(rb', "(.*)"\)', file)[1]) for file in files]
    return b"".join([(folder / "site" / "index.html").read_bytes(), *unpacked])


@pytest.mark.parametrize("make", [table, copy_in_explore])
def test_a_link_without_texts_has_none_of_their_words(make):
    def unpacked(project):
        return zlib.decompress(base64.urlsafe_b64decode(write_link(project) + "=="))

    graph = as_graph(make((tl.make_method("nb"), tl.Taco())), False)
    assert secrets_in(unpacked(graph)) >= {"zebrax", "dossierq"}
    assert secrets_in(unpacked(without_texts(graph))) == set()
    opened = read_link(write_link(without_texts(graph)))
    assert opened.seeds == graph.seeds and (opened.graph.adjacency != graph.graph.adjacency).nnz == 0


@pytest.mark.parametrize(
    "make", [lambda: write_project(table()), lambda: write_project(copy_in_explore()), drafted], ids="tcl"
)
def test_a_site_has_the_texts_only_when_asked_and_says_which(make, tmp_path, capsys):
    assert "tapirk" in secrets_in(site(tmp_path, make(), "--with-texts"))
    assert "every text in full" in capsys.readouterr().err
    assert secrets_in(site(tmp_path, make())) == set()  # also of the site that it replaces
    assert "and no texts. To publish its texts too, add --with-texts." in capsys.readouterr().err


def test_a_method_that_needs_the_texts_is_not_published_without_them(tmp_path, capsys):
    (tmp_path / "mine.json").write_bytes(write_project(table((QUICK[0], tl.make_method("svm")))))
    assert main(["publish", str(tmp_path / "mine.json"), "-o", str(tmp_path / "site")]) == 2
    assert "SVM learns from its texts. Add --with-texts" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_drawing_keeps_its_title_and_the_contents_are_told():
    assert contents(without_texts(example("karate"))) == (
        "the names and places of 34 vertices, 78 edges, the names of 2 classes, 34 labels, "
        "the methods' settings and the view, the title “Karate club” with its headline, and no texts"
    )


@pytest.mark.parametrize(
    ("title", "stem"),
    [("few.v2.csv", "few.v2"), ("My Data.tsv.gz", "My Data"), ("Figure 1.5", "Figure 1.5"), ("a/b:c", "a-b-c")],
)
def test_a_download_keeps_the_stem_of_its_source(title, stem):
    assert file_stem(title) == stem


def test_a_site_of_a_tour_quotes_no_text(tmp_path):
    project = replace(sample_texts(), steps=3)
    stages = tour(Findings.of(run_project(project)), quoting=False)[:2]
    published = site(tmp_path, Draft.of_tour(project, stages).lesson().source)
    assert b"This text is a muted hub" in published
    assert not [text for text in project.texts if text[:24].encode() in published] and b"garlic" not in published
