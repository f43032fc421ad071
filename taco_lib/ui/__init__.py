"""The Streamlit pages' parts. No other package imports Streamlit."""
