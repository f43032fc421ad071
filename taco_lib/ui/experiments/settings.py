"""The protocol's settings, in the sidebar."""

from dataclasses import replace
from typing import Any

import streamlit as st

from taco_lib.core.limits import MAX_STEPS
from taco_lib.evaluation.dataset import Dataset
from taco_lib.evaluation.protocol import AUTHORS_STOP, FEATURES, MAX_DRAWS, PRESETS, TUNING, Protocol, whole_numbers
from taco_lib.methods import METHODS
from taco_lib.text import embeddings_installed
from taco_lib.ui.widgets import setting

_PRESETS = {
    "quick": ("Quick, for a lecture", "Small K, 10 draws."),
    "paper": ("The paper's, in full", "K up to 2,000, 20 draws, its stopping rule."),
    "product": ("TACO Lab's defaults", "Its own graph and rule, untuned."),
}


def choose_protocol(data: Dataset) -> Protocol:
    """Draw the widgets. Each preset keeps its own changes. A list that cannot be read raises `InputError`."""
    name = st.radio(
        "Protocol",
        list(_PRESETS),
        format_func=lambda name: _PRESETS[name][0],
        captions=[caption for _, caption in _PRESETS.values()],
        **_remembered("preset", "quick"),
    )
    preset = PRESETS[name]
    methods = st.multiselect(
        "Methods",
        list(METHODS),
        format_func=lambda name: METHODS[name].title,
        **_remembered("methods", list(preset.methods)),
    )
    fewest, most, usual = len(data.classes), len(data.labelled) - 1, data.usual_seeds
    size = f"{fewest}.{most}"
    seeds = st.number_input(
        "Seeds a run", fewest, most, help="Every class gets one.", **_remembered(f"seeds.{size}", usual)
    )
    others = sorted({min(max(count, fewest), most) for count in (usual // 3, 2 * usual)} - {usual})
    curve = st.text_input(
        "Other numbers of seeds",
        placeholder="None",
        help="The whole protocol is repeated for each, to plot accuracy against the number of seeds.",
        **_remembered(f"curve.{name}.{size}", _listed(others if name != "paper" else ()), typed=True),
    )
    with st.expander("More settings"):
        protocol = _more_settings(data, name, preset)
    return replace(protocol, methods=tuple(methods), seeds_per_run=seeds, curve=whole_numbers(curve))


def _more_settings(data: Dataset, name: str, preset: Protocol) -> Protocol:
    chosen: dict[str, Any] = {}

    def pick(field: str, label: str, names: dict[str, str]) -> None:
        kept = _remembered(f"{field}.{name}", getattr(preset, field))
        chosen[field] = st.selectbox(label, list(names), format_func=names.__getitem__, **kept)

    def count(field: str, label: str, low: int, high: int, help: str) -> None:
        chosen[field] = st.number_input(
            label, low, high, help=help, **_remembered(f"{field}.{name}", getattr(preset, field))
        )

    pick("tune_by", "Tune by", TUNING)
    count("tuning_draws", "Tuning draws", 1, MAX_DRAWS, "The paper tunes on one seed set. Several are steadier.")
    count("draws", "Scored draws", 2, MAX_DRAWS, "The seed sets over which the means are taken.")
    count("steps", "Steps", 1, MAX_STEPS, "The most updates in a run.")
    about = f"End a run once the summed squared change of its scores is below {AUTHORS_STOP:g}, as TACO's author did."
    stops = st.toggle("Stop early", help=about, **_remembered(f"stop.{name}", bool(preset.stop_below)))
    chosen["stop_below"] = AUTHORS_STOP if stops else 0.0
    about = "Score the mean of the last two steps, as the other pages do. The paper scores the last step."
    chosen["mean_of_two"] = st.toggle(
        "Mean of two steps", help=about, **_remembered(f"mean.{name}", preset.mean_of_two)
    )
    count("random_seed", "Random seed", 0, 2**31 - 1, "The same one gives the same table.")
    balance = data.graph is None if preset.balance is None else preset.balance
    about = "Divide each class's scores by their sum before the argmax. The paper does not."
    chosen["balance"] = st.toggle(
        "Balance the classes", help=about, **_remembered(f"balance.{name}.{balance}", balance)
    )
    if data.texts is not None:
        offered = [kind for kind in FEATURES if kind != "embeddings" or embeddings_installed()]
        pick("features", "Features", {kind: FEATURES[kind] for kind in offered})
    if data.graph is None:
        about = "The numbers of neighbours that tuning tries."
        chosen["ks"] = whole_numbers(
            st.text_input("K", help=about, **_remembered(f"ks.{name}", _listed(preset.ks), typed=True))
        )
    return replace(preset, **chosen)


def _remembered(key: str, default: Any, typed: bool = False) -> dict[str, Any]:
    return setting(f"experiments.{key}", default, typed=typed)


def _listed(numbers: Any) -> str:
    return ", ".join(map(str, numbers))
