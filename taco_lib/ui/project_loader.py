"""Open a saved project, on the page that it belongs to."""

import streamlit as st

from taco_lib.core.errors import InputError
from taco_lib.session.history import load_project
from taco_lib.ui.internals import forget_upload
from taco_lib.ui.markdown import as_text
from taco_lib.ui.navigation import open_on_its_page
from taco_lib.ui.widgets import progress_bar


def project_loader() -> None:
    if upload := st.file_uploader("A .json project file, from Save and share"):
        try:
            with progress_bar() as progress:
                project = load_project(upload.getvalue(), progress)
        except InputError as error:
            st.error(as_text(error))
        else:
            forget_upload(upload)
            open_on_its_page(project)
