"""Writing a lesson in Explore's sidebar: each stage is a view, with words and perhaps a question."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, get_args

import msgspec
import streamlit as st

from taco_lib.core.errors import InputError
from taco_lib.core.wording import counted, shortened
from taco_lib.lessons.draft import Draft, DraftStage
from taco_lib.lessons.lesson_errors import check_exercise
from taco_lib.lessons.lesson_file import LONGEST, MAX_CHOICES, Cue
from taco_lib.project.edits import SIDES
from taco_lib.project.model import Project
from taco_lib.session.session import Session
from taco_lib.ui.finished_lesson import finish_lesson
from taco_lib.ui.markdown import as_text
from taco_lib.ui.widgets import after_edits, bound, kept_while_typing

_KINDS = {
    "": "None",
    "choice": "Choice",
    "number": "Number",
    "left": "Work it out",
    "right": "Work it out, right panel",
}
_OPENS = {
    "": "Nothing more",
    "parameters": "The parameters",
    "step by step": "The chosen vertex's pseudocode",
    "trust": "The chosen vertex's trust",
    "course": "The chosen vertex over the steps",
    "findings": "A large graph's findings and close-up",
}
_MARKUP = r"`*emphasis*`, `**bold**`, `[a link](https://…)` and `$\sigma_i^2$`. Without it, words show as typed."


def lesson_writer(session: Session) -> None:
    draft = session.draft
    if st.button("Add this view as a stage", key=after_edits("add-stage"), width="stretch"):
        _attempt(lambda: draft.add(_view(session)))
    elif draft.deleted and st.button("Bring the deleted stage back", type="tertiary"):
        _attempt(draft.undelete)
    for at, other in enumerate(session.other_drafts):
        label = as_text(f"Back to “{other.title}”, {counted(len(other.stages), 'stage')}")
        st.button(label, key=f"other-draft-{at}", type="tertiary", on_click=session.write_lesson, args=(other,))
    if not draft.stages:
        return
    with st.expander("Your lesson", expanded=True):
        st.text_input("Title", max_chars=LONGEST["title"], **_field(draft, "title"))
        _choose_stage(draft)
        _words(draft.stage)
        st.checkbox("Maths, emphasis and links", help=_MARKUP, **_field(draft, "markup"))
        if remark := draft.markup_remark():
            st.warning(as_text(remark))
        _question(draft.stage)
        _picture(session)
        if st.button("Try or download", key=after_edits("finish"), type="primary", width="stretch"):
            finish_lesson(session)
        if st.button("New lesson from this view", key=after_edits("new-lesson"), help="This one is kept."):
            _attempt(lambda: session.write_lesson(Draft.of(_view(session))))


def _view(session: Session) -> Project:
    """A step that was chosen in a longer run is now the last."""
    project, last = session.explore.shown, session.explore.runs.last_step
    return replace(project, view=replace(project.view, step=None)) if (project.view.step or 0) > last else project


def _attempt(change: Callable[[], None]) -> None:
    try:
        change()
    except InputError as error:
        st.error(as_text(error))
    else:
        st.rerun()


def _field(owner: Draft | DraftStage, name: str) -> dict[str, Any]:
    key = kept_while_typing(f"{id(owner)}-{name}")
    return bound(key, getattr(owner, name), partial(setattr, owner, name), typed=True)


def _choose_stage(draft: Draft) -> None:
    def choose(id: str) -> None:
        draft.at = next((at for at, stage in enumerate(draft.stages) if stage.id == id), draft.at)

    names = {
        stage.id: f"{number}. {shortened(stage.note or stage.text, 40) or 'No words yet'}"
        for number, stage in enumerate(draft.stages, 1)
    }
    st.selectbox("Stage", list(names), format_func=names.__getitem__, **bound("lesson-stage", draft.stage.id, choose))
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        st.button("Earlier", on_click=draft.move, args=(-1,), disabled=draft.at == 0)
        st.button("Later", on_click=draft.move, args=(1,), disabled=draft.at == len(draft.stages) - 1)
        st.button("Delete", on_click=draft.delete)


def _words(stage: DraftStage) -> None:
    about = "One sentence in bold, before the words. With a question, it waits for the answer."
    st.text_area("Words", max_chars=LONGEST["text"], **_field(stage, "text"))
    st.text_input("Headline", max_chars=LONGEST["note"], placeholder="Optional", help=about, **_field(stage, "note"))


def _question(stage: DraftStage) -> None:
    kind = _field(stage, "kind")
    st.radio(
        "Question", list(_KINDS), list(_KINDS).index(kind.pop("value")), _KINDS.__getitem__, horizontal=True, **kind
    )
    if stage.kind in SIDES:
        _exercise(stage)
    if stage.kind in ("", *SIDES):
        return
    st.text_input("Ask", max_chars=LONGEST["ask"], **_field(stage, "ask"))
    if stage.kind == "number":
        left, right = st.columns(2)
        left.text_input("Answer", max_chars=40, **_field(stage, "number"))
        right.text_input("Give or take", max_chars=40, placeholder="0", **_field(stage, "within"))
    else:
        st.text_area("Choices", placeholder=f"One a line, up to {MAX_CHOICES}", **_field(stage, "choices"))
        right_one = stage.answer if stage.answer in stage.choice_list else None
        chosen = bound(f"stage-{stage.id}-answer", right_one, lambda value: setattr(stage, "answer", value or ""))
        st.selectbox("Right answer", stage.choice_list, index=None, **chosen)
    st.text_area("Explanation", max_chars=LONGEST["explanation"], **_field(stage, "explanation"))
    about = "The run stops there until the question is answered. Then your view is shown. Blank is the last step."
    st.text_input("Ask at step", max_chars=6, placeholder="The last", help=about, **_field(stage, "ask_at"))


def _exercise(stage: DraftStage) -> None:
    try:
        check_exercise(project := stage.picture.project, SIDES.index(stage.kind))
    except InputError as error:
        st.warning(as_text(error) + " Then press **Use this view**.")
    else:
        st.caption(as_text(f"Students work out the update of {project.view.selected} at this stage's step."))


def _picture(session: Session) -> None:
    draft = session.draft
    stage, about = draft.stage, "The question has a picture of its own. With this off, you edit the answer's."
    asked = bool(stage.kind not in ("", *SIDES) and stage.asked) and st.toggle(
        "Edit the question's picture", help=about
    )
    picture, key = stage.asked if asked and stage.asked else stage.picture, f"stage-{stage.id}-{asked}"

    def stage_with(**changes: Any) -> None:
        picture.staging = msgspec.structs.replace(picture.staging, **changes)

    opens = picture.staging.opens if picture.staging.opens in _OPENS else ""
    opened = bound(f"{key}-opens", opens, lambda value: stage_with(opens=value or None))
    st.selectbox("Opens with", list(_OPENS), format_func=_OPENS.__getitem__, **opened)
    if opens not in ("", "parameters", "findings") and picture.settings["view"]["selected"] is None:
        st.warning("This stage has no chosen vertex. Click one, and press **Use this view**.")

    cues = bound(f"{key}-cues", list(picture.staging.cues), lambda value: stage_with(cues=tuple(value)))
    st.pills("Shows", get_args(Cue), selection_mode="multi", **cues)
    plays = bound(f"{key}-plays", picture.staging.plays, lambda value: stage_with(plays=value))
    st.checkbox("Plays from the start", **plays)
    with st.container(horizontal=True, gap="xsmall"):
        if st.button("Show its view", help="Undo brings back what is open now."):
            _attempt(lambda: session.open(picture.project))
        if st.button("Use this view", key=after_edits("retake"), help="The stage keeps its words."):
            st.toast(f"Stage {draft.at + 1} has this view now.")
            _attempt(lambda: draft.retake(_view(session), asked))
