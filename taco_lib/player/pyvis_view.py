"""The labels on show as a pyvis page, with a title and a legend. Its vertices can be dragged."""

import json
import re
from html import escape
from typing import Any

import numpy as np

from taco_lib.core.wording import counted
from taco_lib.numerics.arrays import Floats, Ints, Mask
from taco_lib.player.colours import NO_LABEL, class_colours
from taco_lib.player.final_map import map_labels, shows_map
from taco_lib.player.panel import colour_strength, full_colour, size_range, vertex_distrust
from taco_lib.player.sample import drawn_sample
from taco_lib.project.model import classes_in
from taco_lib.project.runs import Runs, settings_text

_REMOTE_TAG = re.compile(r'<link\s[^>]*href="https?://[^>]*>|<script\s[^>]*src="https?://[^>]*>\s*</script>')
_FAINTEST = 0.2  # of a class's colour, so that even a tiny score shows its class
_SEED_SIZE, _SMALLEST, _LARGEST = 7, 9, 24
_LETTER, _LINE = 9, 16  # a generous width and height of a name's letters
_SLATE = "#4a5060"  # stands for any class in the legend
_STYLE = """<meta name="viewport" content="width=device-width, initial-scale=1"><style>
body { display: flex; flex-direction: column; height: 100vh; margin: 0; font: 15px system-ui, sans-serif; }
center { display: none; }
header, .legend { padding: 8px 16px; overflow-wrap: anywhere; }
h1, p { margin: 4px 0; }
h1 { font-size: 1.4em; }
.card { position: relative; flex: 1; min-height: 300px; }
.card #mynetwork { position: absolute; border: 0; }
.legend { display: flex; flex-wrap: wrap; gap: 4px 20px; max-height: 25vh; margin: 0; overflow: auto; }
li { list-style: none; }
.legend i { display: inline-block; box-sizing: border-box; margin-right: 5px; vertical-align: middle; }
</style>"""


def pyvis_html(runs: Runs) -> bytes:
    """The page needs no network."""
    from pyvis.network import Network

    project, sample = runs.project, drawn_sample(runs.project, 0)
    vertices, legend = _vertices(runs, sample.rows)
    network = Network(height="100%", cdn_resources="in_line")
    network.nodes += vertices
    for a, b, weight in zip(*(array.tolist() for array in sample.edges), strict=True):
        network.edges.append({"from": a, "to": b, "title": f"weight {weight:.3g}", "color": "#c9ccd1"})
    options = {"physics": {"enabled": False}, "edges": {"smooth": False}, "nodes": {"font": {"strokeWidth": 3}}}
    network.set_options(json.dumps(options))

    title, _, trace = runs.ran[0]
    settings = settings_text(trace.method)
    own = f"The labels that {title}{f' ({settings})' * bool(settings)} gives after {counted(trace.steps, 'step')}."
    about = f"{'The final labels.' if shows_map(runs) else own} {sample.statement}"
    header = f"<header><h1>{escape(project.title)}</h1><p>{escape(about)}</p></header>"
    keys = f'<ul class="legend" aria-label="Legend">{"".join(f"<li>{entry}</li>" for entry in legend)}</ul>'
    # Pyvis writes a heading twice and as HTML, and has no place for a legend.
    head, body = _REMOTE_TAG.sub("", network.generate_html()).rsplit("</head>", 1)
    body = body.replace("<body>", f"<body>{header}{keys}", 1)
    return f"<!doctype html>{head}<title>{escape(project.title)}</title>{_STYLE}</head>{body}".encode(errors="replace")


def _vertices(runs: Runs, rows: Ints) -> tuple[list[dict[str, Any]], list[str]]:
    """As pyvis takes them; and the legend's entries, as HTML, for the cues that they use."""
    project, colours = runs.project, class_colours(runs.project)
    given = [classes_in(project.seeds.get(project.graph.names[row])) for row in rows.tolist()]
    unseeded = np.array([not labels for labels in given])
    answers, strengths, sizes, said = _on_map(runs, rows) if shows_map(runs) else _in_panel(runs, rows, unseeded)
    weak, strong = ("small margin", "large margin") if shows_map(runs) else ("weak score", "strong score (μ)")
    points = project.positions[rows] - project.positions.mean(axis=0)
    points *= 110 * len(rows) ** 0.5 / (np.ptp(points, axis=0).max() or 1.0)

    vertices, overruled = [], False
    written = _room_for([project.graph.names[row] for row in rows.tolist()], points, ~unseeded)
    shown = set(answers[unseeded].tolist())
    for i, (row, answer) in enumerate(zip(rows.tolist(), answers.tolist(), strict=True)):
        name, rim = project.graph.names[row], colours[answer] if answer >= 0 else NO_LABEL
        lines = [name, project.texts[row][:200] if project.texts else ""]
        look = {"shape": "dot", "size": float(sizes[i])}
        fill = rim = _tint(rim, strengths[i]) if answer >= 0 and unseeded[i] else rim
        if given[i]:
            number = project.classes.index(given[i][0])
            lost = answer >= 0 and project.classes[answer] not in given[i]
            fill, rim = colours[number], rim if lost else _SLATE
            look = {"shape": "square", "size": _SEED_SIZE, "borderWidth": 7 if lost else 1}
            lines.append(f"a seed of {', '.join(given[i])}{', overruled by its neighbours' * lost}")
            shown |= {number, answer if lost else number}
            overruled |= lost
        lines.append(said[i])
        colour = {"background": fill, "border": rim}
        vertices.append(
            {
                "id": row,
                "label": name if written[i] else "",
                # With "href" in any title, pyvis puts all titles into the page as HTML.
                "title": "\n".join(filter(None, lines)).replace("href", "h\u2060ref"),
                "color": colour | {"highlight": colour},
                "x": float(points[i, 0]),
                "y": float(points[i, 1]),
                **look,
            }
        )

    legend = [_key(colours[r]) + escape(project.classes[r]) for r in sorted(shown) if r >= 0]
    labelled, size_name = strengths[unseeded & (answers >= 0)], runs.ran[0][1].method.size_name
    cues = (
        (min(shown) < 0, _key(NO_LABEL) + "no label"),
        (not unseeded.all(), _key(_SLATE, 10, "") + "a seed, in its given class"),
        (overruled, _key(_SLATE, 14, f"border: 3px solid {NO_LABEL}") + "overruled: the rim is its new class"),
        (_varies(labelled), f"{weak} {_key(_tint(_SLATE, 0))}{_key(_SLATE)}{strong}"),
        (
            _varies(sizes[unseeded]),
            f"trusted more {_key(_SLATE, 8)}{_key(_SLATE, 20)}trusted less ({escape(size_name)})",
        ),
    )
    return vertices, legend + [entry for used, entry in cues if used]


def _on_map(runs: Runs, rows: Ints) -> tuple[Ints, Floats, Floats, list[str]]:
    """Each vertex's label as a code, its colour's strength, its size, and the words for these."""
    final, shown = runs.answers, map_labels(runs)
    assert final is not None
    codes = shown["answers"][rows]
    said = [
        f"Final label: {final.written(final.labels[row]) or runs.panels[0].words(code)}"
        for row, code in zip(rows.tolist(), codes.tolist(), strict=True)
    ]
    return codes, shown["strength"][rows], np.full(len(rows), _SMALLEST), said


def _in_panel(runs: Runs, rows: Ints, unseeded: Mask) -> tuple[Ints, Floats, Floats, list[str]]:
    """As `_on_map`."""
    title, panel_run, trace = runs.ran[0]
    codes, scores = panel_run.last_codes[rows], trace.final_scores[rows].max(axis=1)
    strengths = colour_strength(scores, full_colour(scores[unseeded])).clip(max=1)
    said = [
        f"{title}: {panel_run.words(code)}, top score μ {score:.3g}"
        for code, score in zip(codes.tolist(), scores.tolist(), strict=True)
    ]
    if trace.method.distrust(trace, 0) is None:
        return codes, strengths, np.full(len(rows), _SMALLEST), said
    doubts = vertex_distrust(trace, trace.steps, rows=rows)
    trust = [f"\n{trace.method.size_name} {doubt:.3g} (larger is trusted less)" for doubt in doubts.tolist()]
    return codes, strengths, _sizes(doubts, unseeded), [a + b for a, b in zip(said, trust, strict=True)]


def _room_for(names: list[str], points: Floats, first: Mask) -> Mask:
    """Which names can be written without one on another. The others show on pointing."""
    halves, written = np.array([len(name) for name in names]) * _LETTER / 2, np.zeros(len(names), dtype=bool)
    for i in np.argsort(~first, kind="stable").tolist():
        across, down = np.abs(points[written] - points[i]).T
        written[i] = not ((across < halves[written] + halves[i]) & (down < _LINE + _LARGEST - _SMALLEST)).any()
    return written


def _sizes(doubts: Floats, unseeded: Mask) -> Floats:
    low, high = size_range(doubts[None], unseeded)
    return np.interp(np.log(doubts), np.log([low, max(high, 2 * low)]), [_SMALLEST, _LARGEST])


def _varies(values: Floats) -> bool:
    return len(values) > 1 and not np.allclose(values, values[0])


def _tint(colour: str, strength: float) -> str:
    share = _FAINTEST + (1 - _FAINTEST) * strength
    return "#" + bytes(round(255 + (channel - 255) * share) for channel in bytes.fromhex(colour[1:])).hex()


def _key(colour: str, size: int = 14, style: str = "border-radius: 50%") -> str:
    return f'<i style="width: {size}px; height: {size}px; background: {colour}; {style}"></i>'
