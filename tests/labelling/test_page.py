"""The Texts page, without a browser. What the card would send is sent to its workspace."""

import pytest

import taco_lib as tl
from taco_lib.files import csv_bytes, read_table, texts_from, to_csv
from taco_lib.player.card import build_card
from taco_lib.project.class_keys import class_keys
from taco_lib.project.model import LabellingJob, job_of
from taco_lib.project.texts import labelled_table, search, table_project
from taco_lib.session.queues import offers
from taco_lib.session.session import Session
from taco_lib.session.workspace import Workspace
from taco_lib.storage.paths import APP_FOLDER
from taco_lib.storage.project_file import read_project, write_project
from taco_lib.ui.texts import setup
from taco_lib.ui.texts.sidebar import about_apostrophes
from tests.helpers import page_test

TEXTS, EXPERIMENTS = (str(APP_FOLDER / "pages" / f"{name}.py") for name in ("texts", "experiments"))
TABS = ["To check", "Accuracy", "New texts", "Predictions"]


@pytest.fixture
def page():
    return page_test("texts")


def labelled(widgets, label):
    return next(widget for widget in widgets if label in widget.label)


def press(page, label):
    assert not labelled(page.button, label).click().run().exception


def upload(page, rows):
    page.file_uploader[0].upload("mine.csv", csv_bytes(rows[0], rows[1:]), "text/csv").run()


def build(page, rows):
    upload(page, rows)
    return build_to_label(page)


def build_to_label(page):
    press(page, "Build the graph")
    texts(page).set_view(alone=True)
    assert not page.run().exception
    return texts(page)


def texts(page):
    return page.session_state["connection"].session.texts


def give(workspace, *classes):
    workspace.edit(["label_rows", [name := offers(workspace)[0]], list(classes)])
    return name


def download(workspace):
    return labelled_table(workspace.project, workspace.runs.answers)


def open_tab(page, name):
    page.session_state["texts-tab"] = name
    assert not page.run().exception
    return labelled(page.tabs, name)


def shows_counts(page):
    return any("true size" in table.value for table in open_tab(page, "Accuracy").dataframe)


def opened(rows, **reading):
    workspace, loaded = Workspace(), texts_from(read_table(csv_bytes(rows[0], rows[1:])), **reading)
    workspace.open(table_project(LabellingJob(loaded, 25, "tfidf"), "mine.csv"))
    return workspace


def test_the_sample_opens_with_one_click_and_scores_its_hidden_labels(page, sample):
    press(page, "Try the sample")
    assert not texts(page).view.alone and not page.tabs and not page.sidebar.toggle
    texts(page).set_view(alone=True)
    labelled(page.number_input, "Labels to keep").set_value(20).run()
    runs = texts(page).runs
    table = page.dataframe[0].value
    hidden = table[table["source"] == "inferred"]
    assert table["in the file"].tolist() == sample.labels and len(hidden) == 280
    right = (hidden["predicted_label"] == hidden["in the file"]).mean()
    assert right == runs.against_truth.accuracy
    assert min(right, runs.accuracy(runs.panels[0])[-1]) > 0.8
    assert any(f"{round(280 * right)} of 280 hidden" in text.value for text in open_tab(page, "Accuracy").markdown)
    assert open_tab(page, "Accuracy").dataframe[0].value["true size"].tolist() == ["75 rows, 25.0%"] * 4
    for name in TABS:
        assert len(open_tab(page, name).children) > 1


def test_from_no_labels_and_back_on_one_graph_with_one_undo(page, sample):
    workspace = build(page, [("text",), *((text,) for text in sample.texts)])
    graph = workspace.project.graph
    for name in TABS:
        open_tab(page, name)
    first = give(workspace, " Food ")
    workspace.edit(["skip_row", skipped := offers(workspace)[0]])
    second = give(workspace, "food")
    workspace.edit(["rename_class", "Food", "Meals"])
    workspace.edit(["configure", {"steps": 20}])
    page.run()
    assert workspace.project.seeds == {first: "Meals", second: "Meals"} and skipped not in offers(workspace)
    assert set(page.dataframe[0].value["predicted_label"]) == {"Meals", ""} and workspace.project.graph is graph
    for _ in range(5):
        workspace.undo()
    project = workspace.project
    assert (project.seeds, project.classes, project.steps, offers(workspace)[0]) == ({}, (), 10, first)


def test_predictions_lists_the_rows_to_check_in_the_cards_order(page, rows):
    workspace = build(page, rows)
    workspace.set_view(queue="check")
    labelled(page.segmented_control, "Source").set_value("read").run()
    queue = offers(workspace)
    assert len(queue) > 5 and page.dataframe[0].value["row"].astype(str).tolist()[: len(queue)] == queue


def test_copies_with_different_labels_are_named_and_can_be_selected(page, rows):
    workspace = build(page, [*rows, ("the soup is cold", "cooking"), ("the soup is cold", "travel")])
    tab = open_tab(page, "To check")
    assert "conflicting labels" in tab.warning[0].value
    tab.button[0].click().run()
    assert workspace.view.region == ("301", "302")


def test_a_copy_opens_in_explore_and_leaves_the_table(page, rows):
    workspace = build(page, rows)
    press(page, "Open a copy in Explore")
    copy = page.session_state["connection"].session.explore.project
    assert copy.job is None and copy.seeds == workspace.project.seeds and workspace.project.job


def test_labels_survive_other_pages_and_a_new_graph(page, rows, seeds):
    workspace = build(page, rows)
    give(workspace, "cooking"), give(workspace, "travel")
    given = workspace.project.seeds
    assert len(given) == len(seeds) + 2
    page.switch_page(EXPERIMENTS).run().switch_page(TEXTS).run()
    press(page, "Other texts")
    labelled(page.number_input, "Neighbours").set_value(5)
    press(page, "Build the graph")
    assert workspace.project.job.k == 5 and workspace.project.seeds == given
    assert (page.dataframe[0].value["source"] == "given").sum() == len(given)


def test_other_texts_leave_the_work_if_they_fail_and_set_it_aside_if_they_open(page, rows, monkeypatch):
    workspace = build(page, rows)
    give(workspace, "cooking")
    project = workspace.project
    press(page, "Other texts")
    upload(page, rows[:100])
    assert "sets aside the 1 label" in page.warning[0].value

    def refuse(*_, **__):
        raise tl.InputError("No model")

    with monkeypatch.context() as patch:
        patch.setattr(setup, "in_worker", refuse)
        press(page, "Build the graph")
    assert page.error[0].value == "No model" and workspace.project is project
    press(page, "Build the graph")
    workspace.undo()
    assert len(workspace.project.graph) == 99 and page.session_state["connection"].session.set_aside == 1


def test_a_table_is_read_once_and_offered_on_experiments(page, sample):
    build(page, [("text", "label"), *zip(sample.texts, sample.labels, strict=True)])
    session = page.session_state["connection"].session
    table = session.upload("texts").table()
    labelled(page.switch_page(EXPERIMENTS).run().selectbox, "Data").select("Your texts").run()
    press(page, "Use mine")
    assert session.upload("experiments.table").table() is table
    assert any(caption.value.startswith("300 texts in 4 classes") for caption in page.caption)
    labelled(page.selectbox, "Label column").set_value(0).run()
    assert session.upload("texts").texts().label_column == "label" and len(session.tables) == 1


def test_a_search_finds_every_word_in_any_case_and_whole_unless_asked():
    project = opened([("text",), ("The PIN, please",), ("shopping, please",), ("pin",), ("小猫咪 5$",)]).project
    assert search(project, "Please pin") == ("1",) and search(project, "please PIN", partial=True) == ("1", "2")
    assert search(project, "猫咪") == search(project, "$") == ("4",) and search(project, "pin zebra") == ()


def test_a_search_keeps_the_marks_inside_a_word():
    cells = "text", "I can't", "It can’t, no", "I can, I don't", "C++ code", "plan c"
    project = opened([(cell,) for cell in cells]).project
    assert search(project, "can't") == search(project, "CAN’T") == ("1", "2") and search(project, "c++") == ("4",)
    assert search(project, "can, I") == ("1", "3")


def test_labels_from_label_next_give_no_accuracy_or_counts_on_the_card_or_the_tabs(page, sample):
    workspace = build(page, [("text",), *((text,) for text in sample.texts)])
    for _ in range(12):
        give(workspace, sample.labels[int(offers(workspace)[0]) - 1])
    card = build_card(workspace)
    assert "of 12 given labels agree with the others." in card["verdict"] and "%" not in card["verdict"]
    assert sum(card["counts"]) == card["hasLabel"].sum() == 12 and not shows_counts(page)
    tab = open_tab(page, "Accuracy")
    assert not any("%" in each.value for each in [*tab.markdown, *tab.warning])


def test_an_audit_before_any_label_leads_on(page, sample):
    workspace = build(page, [("text",), *((text,) for text in sample.texts)])
    workspace.set_view(queue="audit")
    for _ in range(14):
        workspace.edit(["audit_row", name := offers(workspace)[0], [sample.labels[int(name) - 1]]])
    assert "Label next" in build_card(workspace)["advice"]
    button = labelled(open_tab(page, "Accuracy").button, "Learn from the audited rows")
    assert any("14 given" in text.value for text in page.sidebar.markdown)
    button.click().run()
    assert workspace.runs.answers.summary() == "14 given, 286 inferred"


def test_a_column_of_truth_scores_the_seeds_and_is_neither_learnt_from_nor_written_as_labels(page, rows, sample, seeds):
    workspace = build(page, [(*row, true) for row, true in zip(rows, ["truth", *sample.labels], strict=True)])
    assert workspace.project.seeds == {str(row + 1): topic for row, topic in seeds.items()}
    assert "of 260 hidden true labels" in build_card(workspace)["verdict"] and not page.sidebar.number_input
    assert download(workspace).column("label") == [given for _, given in rows[1:]]
    assert read_project(write_project(workspace.shown)).truth == workspace.project.truth


def test_a_build_that_a_reload_cut_short_starts_again(page, rows):
    upload(page, rows)
    before = page.session_state["connection"].session
    setup._start(before, 7, "tfidf")
    page.session_state["connection"].session = Session.restore(*before.save())
    assert not page.run().exception and texts(page).project.job.k == 7
    assert not setup.needs_setup(page.session_state["connection"].session)


def test_the_page_says_when_the_csv_gets_apostrophes(page, rows):
    workspace = build(page, [*rows, ("@anna thanks for the soup", "")])
    assert any("anna" in text.value and "XLSX keeps" in text.value for text in page.sidebar.caption)
    assert b"'@anna" in to_csv(download(workspace)) and not about_apostrophes(read_table(csv_bytes(rows[0], rows[1:])))


def test_a_method_that_cannot_run_says_why_and_labelling_goes_on(page, rows):
    workspace = build(page, rows)
    workspace.edit(["configure", {"left": {"name": "cotrain"}}])
    assert "two views" in build_card(workspace)["notices"][0]["text"] and not page.run().exception
    name = give(workspace, "cooking")
    assert name not in offers(workspace) and download(workspace).column("label")[int(name) - 1] == "cooking"


def test_a_table_whose_steps_would_not_fit_is_sent_to_the_command_before_the_build(page, rows, monkeypatch):
    trace = opened(rows).runs.traces[0]
    needed = 8 * trace.method.trace_size(trace.problem, trace.steps)
    upload(page, rows)
    for limit, warned in ((needed, False), (needed - 1, True)):
        monkeypatch.setattr("taco_lib.labelling.size.MAX_TRACE_BYTES", limit)
        assert any("taco-lab label" in warning.value for warning in page.run().warning) == warned


def test_several_labels_a_row_are_one_problem_for_the_picture_and_the_table(page, rows):
    upload(page, rows)
    page.session_state["texts.how"] = True
    labelled(page.run().checkbox, "a|b").check()
    page.session_state["texts.how"] = True
    page.run()
    build_to_label(page)
    name, runs = give(texts(page), "travel", "cooking"), texts(page).runs
    assert runs.labelling.trace is runs.traces[0] and runs.traces[0].problem.given[int(name) - 1].sum() == 2
    assert "cooking|travel" in page.run().dataframe[0].value["predicted_label"].tolist()
    for name in TABS:
        open_tab(page, name)


def test_a_typed_text_is_labelled_from_the_run(page, rows):
    build(page, rows)
    labelled(open_tab(page, "New texts").text_input, "Try one").set_value("Bake the bread in a hot oven")
    assert any(text.value.startswith("**cooking**") for text in open_tab(page, "New texts").markdown)


@pytest.mark.parametrize("with_labels", [True, False])
def test_the_download_is_the_commands_answer_and_the_work_can_go_on_from_it(command, rows, sample, with_labels):
    workspace = opened(rows if with_labels else [row[:1] for row in rows])
    for _ in range(12):
        give(workspace, sample.labels[int(offers(workspace)[0]) - 1])
    workspace.edit(["rename_class", "travel", "trips"])
    table = read_table(to_csv(download(workspace)))
    assert texts_from(table).seeds == {int(name) - 1: topic for name, topic in workspace.project.seeds.items()}
    written, _ = command([("text", "label"), *zip(*table.columns[:2], strict=True)])
    assert [tuple(row.values()) for row in written] == list(table.rows())


def test_the_picture_follows_the_rule_without_changing_the_project(rows):
    workspace = opened(rows)
    for rule, balance in (("auto", True), ("argmax", False), ("balance", True)):
        workspace.edit(["configure", {"rule": rule}])
        project, runs = workspace.project, workspace.runs
        assert runs.labelling.rule.balance == runs.panels[1].balance == balance and workspace.project is project


def test_a_label_from_the_file_can_be_removed_and_brought_back(rows, seeds):
    workspace, row = opened(rows), min(seeds)
    workspace.edit(["label_rows", [str(row + 1)], []])
    assert download(workspace).column("label")[row] == ""
    workspace.undo()
    assert download(workspace).column("label")[row] == seeds[row]


@pytest.mark.parametrize(
    "table",
    [
        [("one short text", "a")],
        [("apples are red", "a"), ("dogs bark loudly", ""), ("...", "")],
        [(f"the text about topic{i % 12} and more", f"class {i}" if i < 12 else "") for i in range(24)],
    ],
    ids=["one row", "nothing in common", "twelve classes"],
)
def test_every_tab_opens_on_an_odd_table(page, table):
    build(page, [("text", "label"), *table])
    for name in TABS:
        open_tab(page, name)
    assert len(page.dataframe[0].value) == len(table) and not page.error


def test_numeric_columns_stand_in_for_texts(page):
    points = [(x + step / 10, x - step / 7, "" if step else f"near {x}") for x in (0, 9) for step in range(6)]
    upload(page, [("x", "y", "label"), *points])
    labelled(page.multiselect, "Numeric").set_value(["x", "y"]).run()
    labelled(page.number_input, "Neighbours").set_value(3)
    build_to_label(page)
    for name in TABS:
        open_tab(page, name)
    assert page.dataframe[0].value["predicted_label"].tolist() == ["near 0"] * 6 + ["near 9"] * 6


def keys(workspace):
    return dict(zip(workspace.project.classes, build_card(workspace)["keys"], strict=True))


def test_keys_stay_with_their_classes_through_every_change_and_a_saved_file(rows, seeds):
    workspace = opened(rows)
    workspace.edit(["merge_class", "computers", "travel"])
    workspace.edit(["rename_class", "travel", "a"])
    workspace.edit(["delete_class", "cooking"])
    give(workspace, "4"), give(workspace, "0"), give(workspace, "new")
    assert keys(workspace) == {"gardening": "3", "a": "4", "4": "Q", "0": "0", "new": "1"}
    expected = {"computers": "a", "travel": "a", "cooking": None, "gardening": "gardening"}
    assert all(workspace.project.seeds.get(str(row + 1)) == expected[topic] for row, topic in seeds.items())
    assert class_keys(read_project(write_project(workspace.shown))) == class_keys(workspace.project)
    numbers = opened([("text", "label"), *((f"text {name}", name) for name in ("-2", "0", "1", "12", "4 stars"))])
    assert keys(numbers) == {"-2": "Q", "0": "0", "1": "1", "12": "W", "4 stars": "4"}


def test_an_audit_teaches_nothing_is_corrected_in_place_and_is_saved(page, rows, sample):
    workspace = build(page, rows)
    labelling = workspace.runs.labelling
    labelled(open_tab(page, "Accuracy").button, "Audit a random").click().run()
    for _ in range(40):
        workspace.edit(["audit_row", name := offers(workspace)[0], [sample.labels[int(name) - 1]]])
    workspace.edit(["label_rows", [name], ["odd"]])
    audit = job_of(workspace.project).audit
    assert list(audit) == labelling.sample(40) and audit[name] == "odd" and workspace.runs.labelling is labelling
    counts = open_tab(page, "Accuracy").dataframe[0].value
    assert counts["true size"].tolist() == [str(count) for count in labelling.audit(audit).counts.values()]
    assert any("of 40 random rows" in text.value for text in open_tab(page, "Accuracy").markdown)
    assert download(workspace).column("predicted_label")[int(name) - 1] == "odd"
    workspace.edit(["configure", {"blank_unlike": True}])
    workspace.edit(["set_keywords", "odd", "train"])
    saved = read_project(write_project(workspace.shown))
    assert (saved.job.audit, saved.job.keywords, saved.job.blank_unlike, saved.view) == (
        audit,
        {"odd": "train"},
        True,
        workspace.view,
    )


def test_the_map_has_the_final_labels_and_the_card_says_where_taco_differs(rows, sample):
    workspace = opened([row[:1] for row in rows])
    workspace.edit(["name_classes", "cooking = oven garlic; travel, computers; gardening = seeds soil"])
    classes, card = workspace.project.classes, build_card(workspace)
    assert sum(classes[code] == topic for code, topic in zip(card["answers"], sample.labels, strict=True)) > 180
    assert card["alone"] and card["progress"]["given"] == 0
    workspace.edit(
        ["label_rows", [str(row + 1) for row in range(1, 300) if sample.labels[row] == "travel"], ["travel"]]
    )
    workspace.edit(["configure", {"left": {"name": "taco", "gamma": 100, "cpn": False}, "rule": "argmax"}])
    odd = max(row for row in range(300) if sample.labels[row] == "travel")
    workspace.edit(["label_rows", [str(odd + 1)], ["cooking"]])
    workspace.set_view(selected=str(odd + 1))
    card = build_card(workspace)
    assert classes[card["answers"][odd]] == "cooking"
    assert card["rows"][str(odd + 1)]["now"] == "Given “cooking”. TACO alone says “travel”; the given label wins."


def test_rows_dropped_from_an_audit_void_it_until_they_have_labels_again(page, rows, sample):
    workspace = build(page, rows)
    for name in (drawn := workspace.runs.labelling.sample(40)):
        workspace.edit(["audit_row", name, [sample.labels[int(name) - 1].replace("travel", "other")]])
    audit = job_of(workspace.project).audit
    others = [name for name in drawn if audit[name] == "other"]
    workspace.edit(["label_rows", others, ["other"]])
    assert job_of(workspace.project).audit == audit and workspace.runs.audit.accuracy < 0.85
    workspace.edit(["delete_class", "other"])
    assert "no accuracy" in build_card(workspace)["verdict"] and not workspace.runs.audit.counts
    assert "no accuracy" in open_tab(page, "Accuracy").warning[0].value and not shows_counts(page)
    for name in others:
        workspace.edit(["label_rows", [name], ["other"]])
    assert "Audited accuracy" in build_card(workspace)["verdict"] and job_of(workspace.project).audit.keys() >= {
        *others[:-1]
    }


def test_one_class_is_shown_and_listed_by_its_ranking(page, rows, sample):
    workspace = build(page, [rows[0], *((text, topic * (topic == "cooking")) for text, topic in rows[1:])])
    table = page.dataframe[0].value
    ranked = table[table["source"] != "given"]
    assert ranked["margin"].is_monotonic_decreasing and sample.labels[ranked["row"].iloc[0] - 1] == "cooking"
    workspace.set_view(selected=(first := str(ranked["row"].iloc[0])))
    card = build_card(workspace)
    strength = card["strength"][ranked["row"] - 1]
    assert strength[0] == 1 and strength[len(ranked) // 2] < 0.25
    assert card["rows"][first]["now"].startswith(f"Ranked 1 of {len(ranked)} for “cooking”.")
