"""Every use of Streamlit's internals and selectors. Check this file first if a new Streamlit breaks the app."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from taco_lib.core.errors import InputError

# Streamlit's margins would push the player's controls below the fold of a 768-pixel screen.
STYLE = """<style>
[data-testid="stHeader"], [data-testid="stToolbar"] { height: 2.9rem; min-height: 2.9rem; }
[data-testid="stMainBlockContainer"] { padding: 3rem 1.25rem 1rem; }
[data-testid="stMainBlockContainer"] > [data-testid="stVerticalBlock"] { gap: 0.5rem; }
[data-testid="stSidebarHeader"] { height: 2rem; margin-bottom: 0; }
[data-testid="stSidebarUserContent"] [data-testid="stVerticalBlock"] { gap: 0.5rem; }
[data-testid="stSidebarUserContent"] { padding-bottom: 2rem; }
[data-testid="stSidebarUserContent"] [data-testid="stWidgetLabel"] p { line-height: 1.25; }
[data-testid="stExpandSidebarButton"] { width: auto; height: 2rem; padding-right: 0.6rem; margin-right: 0.5rem;
    border: 1px solid #8885; }
[data-testid="stExpandSidebarButton"]::after { content: "Open and save"; font-size: 0.875rem; white-space: nowrap; }
@media (width < 768px) { /* Here the sidebar holds the pages too. */
    [data-testid="stExpandSidebarButton"]::after { content: "Menu"; }
    [data-testid="stMainBlockContainer"] { padding-inline: 0.6rem; }
    /* A tap beside the open menu only closes it. */
    body:has([data-testid="stSidebar"][data-collapsed="false"]) [data-testid="stMain"] { pointer-events: none; }
}
div:has(> .st-key-unseen) { display: none; }
[data-testid="stStatusWidget"] { margin-right: 10.5rem; }
[aria-busy="true"] { cursor: progress; opacity: 0.5; }
[data-stale="true"]:has([data-testid^="stBidiComponent"]) { opacity: 1; }
/* A table's own export would write =1+1 as a formula, and only the excerpts that are shown. Turning on
   client.disableDataExport instead would also take away the charts' image downloads and the copy buttons. */
[data-testid="stDataFrame"] [data-testid="stElementToolbarButton"]:has([aria-label="Download as CSV"]) {
    display: none;
}
</style>"""

# For player/js/session/streamlit_page.js. The last three find the keys that the helpers in widgets.py make.
APP_STATE = {
    "root": "[data-testid=stApp]",
    "connected": "[data-test-connection-state=CONNECTED]",
    "idle": "[data-test-script-state=notRunning]",
    "ownScript": "script[src*='static/js/']",
    "dialog": "[role=dialog]",
    "closesDialog": "button[aria-label=Close]",
    "closesMenu": "[data-testid=stSidebar][data-collapsed=false] [data-testid=stSidebarCollapseButton] button",
    "waitsForEdits": "[class*=st-key-after-edits] button",
    "keptWhileTyping": "[class*=st-key-draft-] :is(textarea, input[type=text]:not([role=combobox]))",
    "picksRows": "[class*=st-key-picks-rows]",
}


def forget_upload(upload: Any) -> None:
    """Streamlit would keep every upload until the session ends."""
    if context := get_script_run_ctx():
        files: Any = context.uploaded_file_mgr
        files.remove_file(context.session_id, upload.file_id)


def fetch_widgets(names: tuple[str, ...]) -> None:
    """Have the browser load these widgets' code now, for a page that is about to need them."""
    script = f"for (const path of {json.dumps(widget_scripts(names))}) import(new URL(path, location)).catch(() => 0)"
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)


@cache
def widget_scripts(names: tuple[str, ...]) -> list[str]:
    """The files that Streamlit fetches when a page first shows these widgets. Without them, a page is only slower."""
    manifest = Path(st.__file__).with_name("static") / "manifest.json"
    chunks = json.loads(manifest.read_bytes()) if manifest.exists() else {}
    wanted = [key for key, chunk in chunks.items() if chunk.get("name") in names]
    for key in wanted:
        wanted += [other for other in chunks[key].get("imports", ()) if other not in wanted]
    return [chunks[key]["file"] for key in wanted]


def run_server(script: Path, options: list[str]) -> None:
    """Until Ctrl-C or SIGTERM."""
    from click import Abort, ClickException
    from streamlit.web.cli import main

    try:
        main(["run", str(script), *options], prog_name="taco-lab", standalone_mode=False)
    except Abort:
        pass
    except ClickException as error:
        raise InputError(error.format_message()) from None
