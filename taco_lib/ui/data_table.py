"""Streamlit's table, for cells that come from a user."""

from typing import Any

import streamlit as st

# Its own export would write `=1+1` as a formula, and only the excerpts that are shown. Turning on
# client.disableDataExport instead would also take away the charts' image downloads and the copy buttons.
_NO_EXPORT = """<style>
[data-testid="stDataFrame"] [data-testid="stElementToolbarButton"]:has([aria-label="Download as CSV"]) {
    display: none;
}
</style>"""


def data_table(data: Any, **options: Any) -> Any:
    """`st.dataframe` with low rows and without its CSV export."""
    st.html(_NO_EXPORT)
    return st.dataframe(data, row_height=28, **options)
