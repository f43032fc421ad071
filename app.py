"""`streamlit run app.py` starts TACO Lab."""

from taco_lib.ui.navigation import navigate

navigate()
