"""The labels on show as a pyvis page, with a title and a legend. Its vertices can be dragged."""

import json
import re
from html import escape
from typing import Any

import numpy as np

from taco_lib.core.wording import counted
from taco_lib.numerics.arrays import Ints
from taco_lib.player.colours import NO_LABEL, class_colours
from taco_lib.player.final_map import map_labels, shows_map
from taco_lib.player.panel import size_range
from taco_lib.player.sample import drawn_sample
from taco_lib.project.model import classes_in
from taco_lib.project.runs import Runs, settings_text

_REMOTE_TAG = re.compile(r'<link\s[^>]*href="https?://[^>]*>|<script\s[^>]*src="https?://[^>]*>\s*</script>')
_SEED_SIZE, _SMALLEST, _LARGEST = 7, 9, 24
_MOST_NAMED = 100  # More names would lie on one another.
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
    """As pyvis takes them; and the legend's entries, as HTML. Pointing at a vertex gives its words and numbers."""
    project, (title, panel_run, trace), final = runs.project, runs.ran[0], runs.answers if shows_map(runs) else None
    colours, codes = class_colours(project), map_labels(runs)["answers"] if final else panel_run.last_codes
    distrust = None if final else trace.method.distrust(trace, trace.steps)
    sizes, scores = np.full(len(rows), float(_SMALLEST)), trace.final_scores.max(axis=1)
    if distrust is not None:
        doubts = distrust[rows].mean(axis=1)
        low, high = size_range(doubts[None], ~trace.problem.seeded[rows])
        sizes = np.interp(np.log(doubts), np.log([low, max(high, 2 * low)]), [_SMALLEST, _LARGEST])
    points = project.positions[rows] - project.positions.mean(axis=0)
    points *= 110 * len(rows) ** 0.5 / (np.ptp(points, axis=0).max() or 1.0)
    vertices = []
    for row, (x, y), size in zip(rows.tolist(), points.tolist(), sizes.tolist(), strict=True):
        name, code = project.graph.names[row], codes[row]
        given, label = classes_in(project.seeds.get(name)), panel_run.words(code)
        number = project.classes.index(given[0]) if given else code
        lines = [
            name,
            project.texts[row][:200] if project.texts else "",
            f"a seed of {', '.join(given)}" if given else "",
            f"Final label: {final.written(final.labels[row]) or label}"
            if final
            else f"{title}: {label}, top score μ {scores[row]:.3g}",
            "" if distrust is None else f"{trace.method.size_name} {distrust[row].mean():.3g}",
        ]
        vertices.append(
            {
                "id": row,
                "label": name if len(rows) <= _MOST_NAMED else "",
                # With "href" in any title, pyvis puts all titles into the page as HTML.
                "title": "\n".join(filter(None, lines)).replace("href", "h\u2060ref"),
                "color": colours[number] if number >= 0 else NO_LABEL,
                "shape": "square" if given else "dot",
                "size": _SEED_SIZE if given else size,
                "x": x,
                "y": y,
            }
        )
    drawn = {vertex["color"] for vertex in vertices}
    keys = zip([*colours, NO_LABEL], [*project.classes, "no label"], strict=True)
    legend = [f'<span style="color: {colour}">●</span> {escape(name)}' for colour, name in keys if colour in drawn]
    sized = [f"larger: trusted less ({escape(trace.method.size_name)})"] * bool(np.ptp(sizes))
    return vertices, [*legend, "■ a seed, in its given class", *sized]
