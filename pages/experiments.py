"""Compare methods on labelled data, by the TACO paper's protocol."""

import streamlit as st

from taco_lib.ui.experiments.data import choose_data
from taco_lib.ui.experiments.report import show_report
from taco_lib.ui.experiments.reproduction import show_reproduction
from taco_lib.ui.experiments.running import get_bench, run_controls
from taco_lib.ui.navigation import enter_page

enter_page()
bench = get_bench()
st.markdown(
    "**Which method is better on these data?** Keep a few labels as seeds, tune on one draw of them, and score on "
    "others."
)
with st.container():
    data = choose_data(in_use=bench.job.data if bench.job else None)
with st.container():
    run_controls(bench, data)
with st.container():
    if results := bench.results:
        show_report(results)
show_reproduction()
