"""A finished experiment, tab by tab. Only the open tab is computed."""

from typing import Any

import streamlit as st

from taco_lib.core.errors import InputError
from taco_lib.evaluation.exports import EXPORTS, comparison_rows, mean_rows
from taco_lib.evaluation.metrics import METRICS
from taco_lib.evaluation.protocol import show_value
from taco_lib.evaluation.results import Outcome, Results
from taco_lib.project.from_experiment import replay
from taco_lib.session.background import in_worker
from taco_lib.ui.experiments import charts
from taco_lib.ui.markdown import as_text
from taco_lib.ui.navigation import open_on_its_page

_DOWNLOADS = {"json": ("JSON", "application/json"), "csv": ("CSV", "text/csv"), "tex": ("LaTeX", "application/x-tex")}


def show_report(results: Results) -> None:
    st.markdown(f"**{as_text(results.data.title)}.** {as_text(results.description)}")
    parts = {
        "Scores": _scores,
        "Paired tests": _paired_tests,
        "Number of seeds": _curve,
        "Confusion": _confusion,
        "Tuning grid": _grid,
        "Watch a run": _one_run,
        "Export": _exports,
    }
    for tab, part in zip(st.tabs(list(parts), key="experiments-tab", on_change="rerun"), parts.values(), strict=True):
        if tab.open:
            with tab:
                part(results)


def _scores(results: Results) -> None:
    _chart(charts.means_chart(results))
    _table(mean_rows(results.main))
    st.caption(
        "PRBEP is a class's precision where it equals recall, and MRR the mean of 1/rank of the true class. Macro "
        "figures count every class alike. Coverage is the share that got an answer; the rest are never counted right."
    )


def _paired_tests(results: Results) -> None:
    if len(results.main) < 2:
        st.info("Choose two or more methods to compare them.")
        return
    _table(comparison_rows(results, _metric(results, "pairs")))
    st.caption(
        "All methods had the same seeds, so each pair is compared draw by draw, with a paired t-test. The verdict asks "
        "for p below 0.05 after Holm's correction. It holds for these data and the settings that tuning chose."
    )


def _curve(results: Results) -> None:
    if not results.protocol.curve:
        st.info("Give “Other numbers of seeds” in the sidebar, and run again.")
        return
    _chart(charts.curve_chart(results, _metric(results, "curve")))


def _confusion(results: Results) -> None:
    outcome = _outcome(results.main, "confusion")
    _chart(charts.confusion_chart(outcome, results.data.classes))
    st.caption("Where each true class went, in percent, over all scored draws.")


def _grid(results: Results) -> None:
    tuned = {name: outcome for name, outcome in results.main.items() if outcome.grid}
    if not tuned:
        st.info("Nothing was tuned: each method ran with its defaults.")
        return
    with st.container(horizontal=True):
        outcome, metric = _outcome(tuned, "grid"), _metric(results, "grid")
        chosen = outcome.setting.labelled_values
        varied = [label for label in chosen if len({setting.labelled_values[label] for setting in outcome.grid}) > 1]
        across = st.selectbox("Across", varied, width=160, **_kept("across"))
        others = [label for label in varied if label != across]
        up = st.selectbox("Up", others, width=160, **_kept("up")) if others else None
    _chart(charts.grid_chart(outcome, metric, across, up))
    held = ", ".join(f"{label}={show_value(value)}" for label, value in chosen.items() if label not in (across, up))
    st.caption(f"Measured on the tuning seeds. The frame marks the choice{f', which also has {held}' if held else ''}.")


def _one_run(results: Results) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        counts = results.protocol.seed_counts
        seeds = st.selectbox("Seeds", counts, width=120, **_kept("seeds")) if counts[1:] else counts[0]
        outcome = _outcome(results.outcomes[seeds], "run")
        right = outcome.values("acc")
        number = st.selectbox(
            "Draw",
            range(1, len(right) + 1),
            format_func=lambda n: f"{n}: accuracy {right[n - 1]:.1f}",
            width=220,
            **_kept(f"draw.{seeds}.{outcome.title}"),
        )
        wanted = st.button("Open in the player", type="primary")
    st.caption("It opens on the Explore page with the same graph, seeds, setting and scores, beside another method.")
    if wanted:
        try:
            with st.spinner("Building the graph and laying it out…"):
                project = in_worker(replay, results, outcome.setting.method.name, seeds, number)
            open_on_its_page(project)
        except InputError as error:
            st.error(as_text(error), icon=":material/error:")


def _exports(results: Results) -> None:
    with st.container(horizontal=True):
        for suffix, (label, kind) in _DOWNLOADS.items():
            st.download_button(
                label,
                lambda suffix=suffix: EXPORTS[suffix](results),  # type: ignore[misc]
                f"experiment.{suffix}",
                kind,
                icon=":material/download:",
                on_click="ignore",
            )
    st.caption("JSON holds everything, CSV every scored draw, and LaTeX a table in the manner of the paper's.")


def _metric(results: Results, key: str) -> str:
    first = list(METRICS).index(results.protocol.main_metric)
    return st.selectbox("Metric", list(METRICS), first, METRICS.__getitem__, width=220, **_kept(f"{key}.metric"))


def _outcome(outcomes: dict[str, Outcome], key: str) -> Outcome:
    titles = {name: outcome.title for name, outcome in outcomes.items()}
    return outcomes[st.selectbox("Method", list(titles), 0, titles.__getitem__, width=220, **_kept(f"{key}.of"))]


def _kept(key: str) -> dict[str, Any]:
    """For a widget whose choice is to last while another tab is open."""
    return {"key": f"experiments.report.{key}", "persist_state": "page"}


def _table(rows: list[list[str]]) -> None:
    st.table({heading: [as_text(cell) for cell in cells] for heading, *cells in zip(*rows, strict=True)})


def _chart(figure: Any) -> None:
    st.plotly_chart(figure, config={"displaylogo": False})
