"""The Experiments page, without a browser."""

import pytest

from taco_lib.evaluation import background
from taco_lib.evaluation.workers import Workers
from tests.helpers import page_test, until


@pytest.fixture
def page(monkeypatch):
    monkeypatch.setattr(background, "_workers", lambda: Workers(1))
    return page_test("experiments")


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def job(page):
    return page.session_state["connection"].session.experiments[-1].job


def finish(page):
    until(lambda: not job(page).running)
    assert not page.run().exception and not page.error
    return job(page).results


def in_every_tab(page, kind):
    found = []
    for name in [tab.label for tab in page.tabs]:
        page.session_state["experiments-tab"] = name
        assert not page.run().exception
        found += page.get(kind)
    page.session_state["experiments-tab"] = "Scores"
    return found


def test_the_karate_club_from_start_to_report(page):
    labelled(page.selectbox, "Data").select("Karate club").run()
    labelled(page.button, "Run the experiment").click().run()
    results = finish(page)
    assert f"{results.main['taco'].mean('acc'):.1f}" in page.table[0].value["Accuracy"][0].replace("\\", "")
    assert not page.warning and len(page.get("plotly_chart")) == 1
    assert len(in_every_tab(page, "table")[1].value) == 3 and len(in_every_tab(page, "plotly_chart")) == 4
    labelled(page.number_input, "Seeds a run").set_value(6).run()
    assert "earlier data or settings" in page.warning[0].value and len(page.table) == 1


def test_a_stopped_run_resumes_and_the_table_before_it_keeps_its_warning(page):
    labelled(page.multiselect, "Methods").set_value(["am"])
    labelled(page.selectbox, "Data").select("Karate club").run()
    labelled(page.button, "Run the experiment").click().run()
    before = len(finish(page) and job(page).checkpoint)
    labelled(page.number_input, "Tuning draws").set_value(100).run()
    labelled(page.button, "Run the experiment").click().run()
    assert page.table and "earlier data or settings" in page.warning[0].value
    until(lambda: len(job(page).checkpoint) > before)
    labelled(page.button, "Stop").click().run()
    assert not job(page).running and page.table and "earlier data or settings" in page.warning[0].value
    kept = job(page).checkpoint.lines(0)
    labelled(page.button, "Resume").click().run()
    assert job(page).running and job(page).checkpoint.lines(0).startswith(kept)
    job(page).stop()


def test_an_error_goes_with_its_cause(page):
    labelled(page.selectbox, "Data").select("Karate club").run()
    labelled(page.multiselect, "Methods").set_value(["svm"]).run()
    labelled(page.button, "Run the experiment").click().run()
    until(lambda: not job(page).running)
    assert "learns from features" in page.run().error[0].value
    assert not labelled(page.multiselect, "Methods").set_value(["taco"]).run().error


def test_one_untuned_method_leaves_no_tab_broken(page):
    labelled(page.radio, "Protocol").set_value("product").run()
    labelled(page.multiselect, "Methods").set_value(["taco"]).run()
    labelled(page.text_input, "Other numbers of seeds").set_value("").run()
    labelled(page.button, "Run the experiment").click().run()
    assert finish(page).protocol.balance and len(in_every_tab(page, "info")) == 3


def test_the_grid_has_axes_that_its_method_tunes_whichever_was_shown_before(page):
    labelled(page.selectbox, "Data").select("Karate club").run()
    labelled(page.button, "Run the experiment").click().run()
    for name in finish(page).main:
        page.session_state["experiments-tab"] = "Tuning grid"
        page.session_state["experiments.report.grid.of"] = name
        assert not page.run().exception
        axes = [box for box in page.selectbox if box.label in ("Across", "Up")]
        assert axes and len({box.value for box in axes}) == len(axes) and all(box.value in box.options for box in axes)


@pytest.mark.parametrize(
    ("label", "value", "message"), [("K", "ten", "whole numbers"), ("Other numbers of seeds", "2", "seeds")]
)
def test_a_bad_setting_gets_a_message_and_no_button(page, label, value, message):
    labelled(page.text_input, label).set_value(value).run()
    assert not page.exception and message in page.error[0].value and not page.button
