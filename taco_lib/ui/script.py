"""What Streamlit runs for every drawing of a page. Beside `pages/`, Streamlit would do the navigation by itself."""

from taco_lib.ui.start import load_app

load_app()

from taco_lib.ui.navigation import navigate  # noqa: E402

navigate()
