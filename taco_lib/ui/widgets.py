"""Small pieces that every page uses."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from taco_lib.core.progress import Progress
from taco_lib.ui.session import get_session


def bound(name: str, value: Any, apply: Callable[[Any], None], *, typed: bool = False) -> dict[str, Any]:
    """Arguments for a widget that shows `value`, which lives elsewhere, and calls `apply` when the user changes it.

    When the value changes by other means, the widget is replaced by a new one. If it were only set, a browser that
    still held the old value would seem to have chosen it again, and would undo the change.
    A `typed` field gets the value as its default, since setting it in every run wipes out what has been typed since.
    """
    version = st.session_state.get(f"{name}.version", 0)
    if st.session_state.get(f"{name}.{version}" if version else name, value) != value:
        version = st.session_state[f"{name}.version"] = version + 1
    key = f"{name}.{version}" if version else name
    if not typed:
        st.session_state[key] = value

    def on_change() -> None:
        # A message that was sent before the browser heard of the replacement still calls the old widget back.
        if st.session_state.get(f"{name}.version", 0) == version and st.session_state.get(key, value) != value:
            apply(st.session_state[key])

    return {"key": key, "on_change": on_change} | ({"value": value} if typed else {})


def setting(name: str, default: Any, *, typed: bool = False) -> dict[str, Any]:
    """Arguments for a widget whose value the session keeps."""
    settings = get_session().settings
    return bound(name, settings.get(name, default), lambda value: settings.update({name: value}), typed=typed)


def after_edits(key: str) -> str:
    """The key for a button whose click waits until Python has all of the player's edits, and its view."""
    return f"after-edits-{key}"


def picks_rows(key: str) -> str:
    """The key for a control that chooses texts. Until Python has said which, the card's keys label nothing."""
    return f"picks-rows-{key}"


def kept_while_typing(key: str) -> str:
    """The key for a text field whose words are sent at each pause, so that a reload does not lose them."""
    return f"draft-{key}"


def data_table(data: Any, **options: Any) -> Any:
    return st.dataframe(data, row_height=28, **options)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar that is gone when the work is."""
    place = st.empty()

    def report(share: float, doing: str) -> None:
        place.progress(min(max(share, 0.0), 1.0), f"{doing}…")

    try:
        yield report
    finally:
        place.empty()
