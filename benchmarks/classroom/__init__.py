"""A whole class on one server: a load test whose clients speak Streamlit's protocol in place of browsers."""
