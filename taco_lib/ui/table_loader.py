"""Bring in a table of texts: upload it, paste it or take one from another page; check the guess; choose columns."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from taco_lib.core.errors import InputError
from taco_lib.core.wording import counted, quoted
from taco_lib.files import LoadedTexts, Question, Table
from taco_lib.files.tables.columns import guess_numeric_columns
from taco_lib.files.tables.relabelling import is_full
from taco_lib.session.background import expect_work
from taco_lib.ui.loading import CONTROLS, DECIMAL, GUESS, Loader, show_notes
from taco_lib.ui.markdown import as_text
from taco_lib.ui.session import get_session

_PREVIEW_ROWS = 3
_PREVIEW_COLUMNS = 30
_PREVIEW_STYLE = """<style>
.preview { overflow-x: auto; border: 1px solid #8884; border-radius: 0.5rem; font-size: 0.875rem; }
.preview table { width: 100%; border-collapse: collapse; border-style: hidden; }
.preview :is(th, td) { max-width: 50vw; padding: 0.2rem 0.5rem; border: 1px solid #8884; text-align: start;
    overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.preview th { background: #8881; font-weight: 600; }
</style>"""
_FORMATS = (
    "CSV, XLSX, JSON, Parquet, one text a line or a ZIP of text files, and what survey and labelling tools export. "
    "A blank label means unlabelled."
)
_FOLDER = "A subfolder's name is the label of the files in it. For more than a few hundred files, upload a ZIP."


def table_loader(key: str, truth: bool = False) -> LoadedTexts | None:
    """Draw the loader, and return what it shows: the same object until something is changed.

    It returns None for a file that cannot be read, so keep the open work until it returns something. With
    `truth`, a column of true labels can be chosen too.
    """
    loader, session = Loader(key), get_session()
    expect_work()
    upload, paste, folder = st.tabs(["Upload", "Paste", "Folder"], key=f"{key}.way", on_change="rerun")
    with upload:
        loader.file_input("table", "A table of texts, with labels for some or none", _FORMATS)
        with st.container(horizontal=True):
            for table in session.tables:
                if table.files != loader.upload.files:
                    label, icon = f"Use {as_text(table.title[:40])}", ":material/history:"
                    st.button(
                        label, key=f"{key}.use.{table.id}", icon=icon, on_click=session.put, args=(key, table.copy())
                    )
    with paste:
        loader.paste_input("table", "Cells from a spreadsheet, or one text a line", "text,label\n…")
    if folder.open:
        with folder:
            loader.folder_input("table", "A folder of text files", _FOLDER)
    return _review(loader, truth) if loader.upload.files else None


def _review(loader: Loader, truth: bool) -> LoadedTexts | None:
    upload = loader.upload
    with st.container():
        with st.spinner("Reading…"):
            table, loaded = upload.table(), upload.texts()
        if isinstance(loaded, InputError):
            loader.show_problem(loaded)
    with st.container():
        if isinstance(table, Table):
            _show_table(loader, table, loaded if isinstance(loaded, LoadedTexts) else None, truth)
        elif upload.file("table").is_workbook and not isinstance(table, Question):
            st.button("Read another sheet", on_click=upload.choose, args=("sheet", "?"), key=f"{loader.key}.sheets")
    said = str(loaded) if isinstance(loaded, InputError) else " ".join(loaded.notes)
    needed = any(f"`{option}`" in said or upload.choices.get(option) for option in ("multilabel", "blank"))
    texts = loaded if isinstance(loaded, LoadedTexts) else None
    if (options := loader.how_it_is_read(expanded=needed or not isinstance(table, Table | Question))).open:
        with options:
            _reading_options(loader)
            if isinstance(table, Table):
                _label_options(loader, table, texts)
    return texts


def _reading_options(loader: Loader) -> None:
    loader.text_pickers()
    counts = [(count, str(count)) for count in range(51)]
    above, height = dict(counts), dict(counts[1:6])
    loader.pickers(
        [("skip_rows", "Lines above the table", above), ("header_rows", CONTROLS["header_rows"], height), DECIMAL]
    )


def _label_columns(loader: Loader, loaded: LoadedTexts | None) -> list[str]:
    chosen = (loaded or loader.upload).choices.get("label_column", ())
    return [chosen] if isinstance(chosen, str) else list(chosen)


def _label_options(loader: Loader, table: Table, loaded: LoadedTexts | None) -> None:
    choices, chosen = loader.upload.choices, [name for name in _label_columns(loader, loaded) if name in table.names]
    more, between, blank = st.columns(3)
    with more:
        st.multiselect(
            "More label columns",
            [name for name in table.names if name not in chosen[:1]],
            help="For labels that are spread over several columns, or a column of ticks for each class.",
            placeholder="None",
            **loader.binding("label_column", chosen[1:], lambda others: [*chosen[:1], *others], name="more_labels"),
        )
    with between:
        loader.picker("label_separator", CONTROLS["label_separator"], GUESS | {mark: mark for mark in "|#;,/+&"})
    with blank:
        loader.blank_input(loaded.classes if loaded else (), loaded.choices["blank"] if loaded else None)
    separated = bool(choices.get("label_separator"))
    several = loader.binding("multilabel", separated or choices.get("multilabel", False))
    st.checkbox(f"{CONTROLS['multilabel']}: read a|b as two labels", disabled=separated, **several)


def _show_table(loader: Loader, table: Table, loaded: LoadedTexts | None, truth: bool) -> None:
    upload = loader.upload
    texts = loaded.text_columns if loaded else upload.choices.get("text_column", ())
    texts = [texts] if isinstance(texts, str) else texts
    label = (loaded.label_column or "") if loaded else next(iter(_label_columns(loader, None)), None)
    offered = [
        name for name in upload.cache.get("numeric", lambda: guess_numeric_columns(table), table) if name != label
    ]
    places = iter(st.columns(2 + truth + bool(offered) + (len(table.sheets) > 1)))
    if len(table.sheets) > 1:
        with next(places):
            loader.picker("sheet", "Sheet", {name: name for name in table.sheets}, table.sheet)
    with next(places):
        _several(loader, "text_column", "Text column", table.names, texts, "Several columns are read as one text.")
    with next(places):
        loader.picker("label_column", "Label column", {"": "No labels"} | {name: name for name in table.names}, label)
    if truth:
        with next(places):
            names = {"": "None"} | {name: name for name in table.names}
            loader.picker("truth_column", "True labels", names, (loaded.truth_column or "") if loaded else None)
    if offered:
        with next(places):
            chosen = upload.choices.get("numeric_columns", ())
            _several(loader, "numeric_columns", "Numeric columns", offered, chosen, "Compare rows by these numbers.")
    _show_preview(table, [*texts, label or ""])
    if loaded:
        classes = counted(len(loaded.classes), "class", "classes")
        st.markdown(f"**{counted(len(table), 'row')}**, {len(loaded.seeds):,} labelled, {classes}.")
        if upload.cache.get("full", lambda: is_full(loaded), loaded):
            st.checkbox(
                f"Write the labels that I give over those in {as_text(quoted(label or ''))}",
                help="Otherwise that column stays as it is, and the download gets a new one.",
                **loader.binding("overwrite_labels", upload.choices.get("overwrite_labels", False)),
            )
    show_notes(loaded.notes if loaded else table.notes)


def _several(loader: Loader, option: str, label: str, names: list[str], current: Sequence[str], help: str) -> None:
    options = list(dict.fromkeys([*names, *current]))
    st.multiselect(label, options, help=help, placeholder="None", **loader.binding(option, list(current)))


def _show_preview(table: Table, first: Sequence[str]) -> None:
    """The first rows. In a wide table, the columns in `first` are sure to be among those shown.

    It is plain HTML, because Streamlit's data grid keeps the browser busy for half a second as it starts.
    """
    shown = set(list(dict.fromkeys([*first, *table.names]))[:_PREVIEW_COLUMNS])
    named = zip(table.names, table.columns, strict=True)
    head, *rows = zip(*([name, *column[:_PREVIEW_ROWS]] for name, column in named if name in shown), strict=True)

    def line(tag: str, cells: Sequence[str]) -> str:
        texts = (escape(cell[:300]) for cell in cells)
        return "<tr>" + "".join(f'<{tag} title="{text}" dir="auto">{text}</{tag}>' for text in texts) + "</tr>"

    lines = line("th", head) + "".join(line("td", row) for row in rows)
    region = 'class="preview" role="region" aria-label="The first rows" tabindex="0"'
    st.html(f"<div {region}><table>{lines}</table>{_PREVIEW_STYLE}</div>")
