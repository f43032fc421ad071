"""A project's results as files for other programs: CSV and GraphML."""

import io
import re
from collections.abc import Collection, Iterator
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from taco_lib.files.tables.writing import csv_bytes
from taco_lib.labelling.label_sets import SEPARATOR
from taco_lib.player.final_map import shows_map
from taco_lib.project.model import Label, classes_in
from taco_lib.project.runs import REASONS, Runs

MAX_CSV_NUMBERS = 20_000_000
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Columns = dict[str, Collection[Any]]  # a cell for each vertex


def csv_numbers(runs: Runs) -> int:
    """How many scores `steps_csv` would hold."""
    return sum(trace.scores.size for _, _, trace in runs.ran)


def steps_csv(runs: Runs) -> bytes:
    """A row for each panel, step and vertex, with that step's label, μ and σ, and the label that the run ends in."""
    project, on_map = runs.project, _map_columns(runs).get("predicted_label")
    classes = [label for label in project.classes if any(label in trace.classes for _, _, trace in runs.ran)]
    header = ["method", "step", "vertex", "seed", "label", "no_label_because", "margin"]
    with_sigma = any(trace.sigma is not None for _, _, trace in runs.ran)
    header += [f"{symbol}[{label}]" for symbol in ("mu", "sigma")[: 1 + with_sigma] for label in classes]
    header += ["answer", "predicted_label"] if on_map else ["answer"]

    def rows() -> Iterator[list[Any]]:
        for title, panel_run, trace in runs.ran:
            order, blank = [trace.classes.index(label) for label in classes], [""] * len(classes) * with_sigma
            answers = [label or "" for label in trace.labels(panel_run.balance)]
            endings = list(zip(answers, *[on_map] if on_map else [], strict=True))
            for step in range(trace.steps + 1):
                codes, margins = panel_run.codes[step].tolist(), panel_run.history.margin[step].tolist()
                scores = trace.scores[step][:, order].tolist()
                sigmas = [blank] * len(scores) if trace.sigma is None else trace.sigma[step][:, order].tolist()
                for name, code, margin, mu, sigma, ending in zip(
                    project.graph.names, codes, margins, scores, sigmas, endings, strict=True
                ):
                    label, reason = (project.classes[code], "") if code >= 0 else ("", REASONS[-code][0])
                    seed = _cell(project.seeds.get(name)) or ""
                    yield [title, step, name, seed, label, reason, margin, *mu, *sigma, *ending]

    return csv_bytes(header, rows())


def graphml(runs: Runs) -> bytes:
    """The graph with its positions, texts and seeds, and the labels on show: the map's, or each panel's answers."""
    project, graph = runs.project, runs.project.graph
    columns: Columns = {
        "x": project.positions[:, 0],
        "y": -project.positions[:, 1],  # Gephi's y points up.
        "text": project.texts or (),
        "class": [_cell(project.seeds.get(name)) for name in graph.names],
        "truth": [_cell(project.truth.get(name)) for name in graph.names],
        **(_map_columns(runs) or _panel_columns(runs)),
    }
    filled = {name: cells for name, cells in columns.items() if any(cell is not None for cell in cells)}
    ids = [quoteattr(_legal(name)) for name in graph.names]

    def lines() -> Iterator[str]:
        yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
        for key, (name, cells) in enumerate(filled.items()):
            kind = "string" if any(isinstance(cell, str) for cell in cells) else "double"
            yield f'<key id="d{key}" for="node" attr.name={quoteattr(_legal(name))} attr.type="{kind}"/>\n'
        yield '<key id="w" for="edge" attr.name="weight" attr.type="double"/>\n<graph edgedefault="undirected">\n'
        for name, *cells in zip(ids, *filled.values(), strict=True):
            data = (f'<data key="d{key}">{_text(cell)}</data>' for key, cell in enumerate(cells) if cell is not None)
            yield f"<node id={name}>{''.join(data)}</node>\n"
        for row, name in enumerate(ids):
            others, weights = graph.neighbours(row)
            yield "".join(
                f'<edge source={name} target={ids[other]}><data key="w">{weight}</data></edge>\n'
                for other, weight in zip(others.tolist(), weights.tolist(), strict=True)
                if other > row
            )
        yield "</graph>\n</graphml>\n"

    stream = io.BytesIO()  # A tree of elements would take twenty times the memory of the file.
    stream.writelines(line.encode() for line in lines())
    return stream.getvalue()


def _map_columns(runs: Runs) -> Columns:
    return dict(runs.answers.columns()) if runs.answers and shows_map(runs) else {}


def _panel_columns(runs: Runs) -> Columns:
    columns: Columns = {}
    for title, panel_run, trace in runs.ran:
        columns[f"{title} prediction"] = trace.labels(panel_run.balance)
        columns[f"{title} no label because"] = trace.reasons(panel_run.balance)
        columns[f"{title} margin"] = trace.margins(panel_run.balance)
        by_class = {"mu": trace.final_scores} | ({} if trace.sigma is None else {"sigma": trace.sigma[-1]})
        for symbol, values in by_class.items():
            columns |= {f"{title} {symbol}[{label}]": values[:, at] for at, label in enumerate(trace.classes)}
    return columns


def _cell(label: Label | None) -> str | None:
    return None if label is None else SEPARATOR.join(classes_in(label))


def _text(cell: str | float) -> str:
    return escape(_legal(cell), {"\r": "&#13;"}) if isinstance(cell, str) else str(cell)


def _legal(text: str) -> str:
    return _NOT_IN_XML.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
