"""Starting, stopping and resuming a visitor's experiment. It runs in the background, whichever page is open."""

import streamlit as st

from taco_lib.core.errors import InputError
from taco_lib.evaluation.results import Results
from taco_lib.session.experiment import Experiment, dataset
from taco_lib.session.session import Session
from taco_lib.session.uploads import Upload
from taco_lib.ui.experiments.settings import choose_protocol
from taco_lib.ui.markdown import as_text


def run_controls(session: Session, source: str | Upload | None) -> Results | None:
    """The settings, and the button that starts or the progress of what was started. It returns the results to show."""
    data = asked = protocol = None
    if source is not None:
        try:
            data = dataset(source)
            with st.sidebar:
                asked = choose_protocol(data)
            protocol = asked.fitted(data)
        except InputError as error:
            st.error(as_text(error), icon=":material/error:")

    def is_as_chosen(experiment: Experiment) -> bool:
        return data is not None and (experiment.job.data.fingerprint, experiment.protocol) == (
            data.fingerprint,
            protocol,
        )

    latest = session.experiments[-1] if session.experiments else None
    if latest and latest.job.running:
        _progress(latest)
    elif data is not None and asked is not None and protocol is not None:
        words = [f"{len(data):,} {data.noun} in {len(data.classes)} classes; {protocol.runs(data):,} runs."]
        label = "Run the experiment"
        if latest and is_as_chosen(latest) and latest.job.error:
            st.error(as_text(latest.job.error), icon=":material/error:")
        elif latest and is_as_chosen(latest) and not latest.job.results:
            label = "Resume"
            words.append(f"Stopped after {latest.job.checkpoint.count(protocol):,} of them, which are kept.")
        with st.container(horizontal=True, vertical_alignment="center"):
            start = session.start_experiment
            st.button(label, type="primary", icon=":material/play_arrow:", on_click=start, args=(source, protocol))
            st.caption(" ".join(words + asked.notes(data)))
    shown = next((each for each in reversed(session.experiments) if each.job.results), None)
    if shown and not is_as_chosen(shown):
        st.warning("The results below are those of earlier data or settings.", icon=":material/history:")
    return shown.job.results if shown else None


@st.fragment(run_every=0.5)
def _progress(experiment: Experiment) -> None:
    if not experiment.job.running:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Stop", icon=":material/stop:", on_click=experiment.stop)
        share, doing = experiment.job.progress
        st.progress(share, f"{doing}. You can use the other pages meanwhile.")
