"""What the paper's protocol gave on the paper's kinds of data. The figures are in docs/taco-tables.md."""

import streamlit as st

_FINDINGS = """
**What reproduced from the TACO paper, and what did not**

- **20 News did not reproduce.**
"""


def show_reproduction() -> None:
    with st.container(border=True):
        st.markdown(_FINDINGS)
