"""Compare methods on labelled data, by the TACO paper's protocol."""

import streamlit as st

from taco_lib.ui.experiments.data import choose_data
from taco_lib.ui.experiments.report import show_report
from taco_lib.ui.experiments.running import run_controls
from taco_lib.ui.session import get_session

session = get_session()
st.markdown(
    "**Which method is better on these data?** Keep a few labels as seeds, tune on one draw of them, and score on "
    "others."
)
with st.container():
    source = choose_data(session)
with st.container():
    results = run_controls(session, source)
with st.container():
    if results:
        show_report(results)
st.caption("The same protocol on the papers' kinds of data, beside their printed figures, is in `docs/results`.")
