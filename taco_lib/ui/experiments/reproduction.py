"""What the paper's protocol gave on the paper's kinds of data. The figures are in docs/taco-tables.md."""

import streamlit as st

_FINDINGS = """
**What reproduced from the TACO paper, and what did not**

- **WebKB reproduced**, as the median of five repeats of the whole protocol. But TACO's macro accuracy swings by about
  10 points with the one draw that tunes it, and tuning by PRBEP harms it far more than in the paper.
- **20 News did not reproduce**: TACO is about 8 points short. **Nor did Amazon3**, where it is 9 to 19 points short.
  Neither was tried with K above 500.
- **The main cause is when a run stops.** On these dense graphs TACO is at its best after about five steps, and worse
  after ten. The author's code stops as soon as the scores change little, which the paper does not say. With that
  rule (“Stop early”, under More settings) both come within about 3 points.
- **Enron, RCV1 and the five-class sentiment data** were not to be had. Our other corpora are other copies.

The tables, and the commands that make them, are in `docs/taco-tables.md`.
"""


def show_reproduction() -> None:
    with st.container(border=True):
        st.markdown(_FINDINGS)
