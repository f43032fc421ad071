"""`streamlit run app.py` starts TACO Lab."""

import streamlit as st

from taco_lib.ui.server import MIDDLEWARE, ROUTES, SCRIPT, lifespan

app = st.App(SCRIPT, routes=ROUTES, middleware=MIDDLEWARE, lifespan=lifespan)
