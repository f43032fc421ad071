"""What the table loader and the graph loader share. Their files and choices are the session's, and outlive widgets."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import streamlit as st

from taco_lib.core.errors import InputError
from taco_lib.core.limits import MAX_FILE_BYTES
from taco_lib.files import File, Question
from taco_lib.files.decoding import ENCODINGS
from taco_lib.files.delimited import QUOTES, SEPARATORS
from taco_lib.files.messages import naming_options
from taco_lib.files.source import packed
from taco_lib.session.uploads import Upload
from taco_lib.ui.internals import forget_upload
from taco_lib.ui.markdown import as_text
from taco_lib.ui.session import get_session
from taco_lib.ui.widgets import bound

GUESS: dict[Any, str] = {None: "Guess"}
YES_OR_NO = {True: "Yes", False: "No"}
DECIMAL = ("decimal", "Decimal mark", {"point": "Point", "comma": "Comma"})
CONTROLS = {  # the widget for each option that a note may name
    "separator": "Separator",
    "quote": "Quotation mark",
    "encoding": "Encoding",
    "header": "Header",
    "header_rows": "Rows of header",
    "text_column": "Text column",
    "label_column": "Label column",
    "multilabel": "Several labels a row",
    "label_separator": "Between labels",
    "blank": "Labels that mean blank",
}
_SWITCHES = ("header", "comments", "two_mode")
_MARKS = ("separator", "quote", "label_separator")


@dataclass(frozen=True)
class Loader:
    """The widgets of one place where files are brought in."""

    key: str

    @property
    def upload(self) -> Upload:
        return get_session().upload(self.key)

    def put(self, role: str, file: File | None, forget: Sequence[str] | None = None) -> None:
        get_session().put(self.key, self.upload.with_file(role, file, forget))

    def binding(self, option: str, value: Any, meaning: Any = lambda chosen: chosen, name: str = "") -> dict[str, Any]:
        """For a widget that sets a reader's option to the `meaning` of what is chosen. A second one needs a `name`."""
        upload = self.upload
        return bound(
            f"{self.key}.{name or option}.{upload.id}", value, lambda chosen: upload.choose(option, meaning(chosen))
        )

    def file_input(self, role: str, label: str, help: str, forget: Sequence[str] | None = None) -> None:
        key, files = self._uploader_key(role), self.upload.files

        def take() -> None:
            if isinstance(given := st.session_state.get(key), BytesIO):  # An overtaking rerun finds it forgotten.
                self.put(role, File(given.getvalue(), given.name), forget)
                self._empty_uploader(role, [given])

        st.file_uploader(label, key=key, help=help, on_change=take)
        if role in files:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f":material/description: {as_text(files[role][0] or 'Pasted text')}", width="content")
                st.button("Remove", key=f"{key}.remove", type="tertiary", on_click=self.put, args=(role, None, forget))

    def folder_input(self, role: str, label: str, help: str) -> None:
        """The browser sends a folder's files one by one, so they are read when the user says that all are there."""
        key = self._uploader_key(f"{role}.folder")

        def take() -> None:
            given = st.session_state.get(key, [])
            with suppress(InputError, IndexError):  # It is too large, or an overtaking rerun has taken it.
                folder = packed((File(each.getvalue(), each.name) for each in given), given[0].name.partition("/")[0])
                self.put(role, folder)
                self._empty_uploader(f"{role}.folder", given)

        given = st.file_uploader(label, key=key, help=help, accept_multiple_files="directory")
        large = sum(each.size + 200 for each in given) > MAX_FILE_BYTES
        st.button("Read the folder", key=f"{key}.read", on_click=take, disabled=large or not given)
        if large:
            st.error(f"The folder is larger than {MAX_FILE_BYTES / 1e6:g} MB, which is the limit. Take a part of it.")

    def _uploader_key(self, name: str) -> str:
        """It changes only when this uploader's own file is taken, so that a chooser open on another one still works."""
        return f"{self.key}.{name}.{st.session_state.get(f'{self.key}.{name}.taken', 0)}"

    def _empty_uploader(self, name: str, taken: Sequence[Any]) -> None:
        st.session_state[f"{self.key}.{name}.taken"] = taken[0].file_id
        for each in taken:
            forget_upload(each)

    def paste_input(self, role: str, label: str, example: str) -> None:
        key = f"{self.key}.{role}.pasted"

        def take() -> None:
            if text := st.session_state.get(key, "").strip("\r\n"):
                self.put(role, File(text.encode("utf-8", "replace")))

        with st.form(f"{key}.form", border=False):
            st.text_area(label, key=key, placeholder=example, height=100, persist_state="session")
            st.form_submit_button("Read the pasted text", on_click=take)

    def picker(self, option: str, label: str, names: Mapping[Any, str], guess: Any = None) -> None:
        """Choose one of the keys of `names`, or type a mark. It shows the user's choice, or `guess` if there is one."""
        current = self.upload.choices.get(option) if guess is None else guess
        names = {**names, current: names.get(current, str(current))} if option in _MARKS else names
        values = list(names)
        shown = values.index(current) if current in values else None
        st.selectbox(
            label,
            range(len(values)),
            index=0 if current in values else None,
            format_func=lambda position: names[values[position]] if isinstance(position, int) else position,
            accept_new_options=option in _MARKS,
            **self.binding(option, shown, lambda chosen: chosen if isinstance(chosen, str) else values[chosen or 0]),
        )

    def how_it_is_read(self, expanded: bool) -> Any:
        """An expander, to be filled only while it is `open`: a browser takes long over its dozen lists."""
        key = f"{self.key}.how"
        if expanded and not (key in st.session_state and st.session_state[f"{key}.needed"]):
            st.session_state[key] = True
        st.session_state[f"{key}.needed"] = expanded
        return st.expander("How the file is read", key=key, on_change="rerun")

    def text_pickers(self) -> None:
        """How a file of text is cut into cells."""
        settings: list[tuple[str, dict[Any, str]]] = [
            ("separator", {name: name.capitalize() for name in SEPARATORS}),
            ("quote", {name: f"{name.capitalize()} {mark}" for name, mark in QUOTES.items()}),
            ("encoding", ENCODINGS),
            ("header", YES_OR_NO),
        ]
        self.pickers([(option, CONTROLS[option], names) for option, names in settings])

    def pickers(self, settings: Sequence[tuple[str, str, Mapping[Any, str]]]) -> None:
        """A row of them, each with its option, its label and what it offers beside a guess."""
        for column, (option, label, names) in zip(st.columns(len(settings)), settings, strict=True):
            with column:
                self.picker(option, label, {**GUESS, **names})

    def blank_input(self, classes: Sequence[str], guess: Sequence[str] | None = None) -> None:
        chosen = list(guess or self.upload.choices.get("blank") or ())
        options, about = list(dict.fromkeys([*chosen, *classes])), "Such as -1 or unknown. Such rows get a label found."
        st.multiselect(CONTROLS["blank"], options, help=about, placeholder="None", **self.binding("blank", chosen))

    def show_problem(self, problem: InputError) -> None:
        """A question with a button for each answer, or a refusal."""
        if not isinstance(problem, Question):
            st.error(_shown(str(problem)), icon=":material/error:")
            return
        st.info(_shown(problem.prompt), icon=":material/help:")
        with st.container(horizontal=True):
            for position, choice in enumerate(problem.choices[:12]):
                value = choice == "yes" if problem.option in _SWITCHES else choice
                key = f"{self.key}.answer.{problem.option}.{position}"
                answer = (problem.option, [value] if problem.option == "blank" else value)
                st.button(as_text(choice[:40]), key=key, on_click=self.upload.choose, args=answer)


def show_notes(notes: Sequence[str]) -> None:
    if notes:
        st.caption(" ".join(map(_shown, notes)))


def _shown(message: str) -> str:
    return as_text(naming_options(message, lambda option: f"“{CONTROLS.get(option, option)}”"))
