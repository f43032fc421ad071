"""One page to hand on: the method, the class counts with their intervals, the audited accuracy and the map.

It is plain HTML with the map as SVG, and has no script.
"""

from collections.abc import Iterator, Mapping
from html import escape
from typing import Any

import numpy as np

from taco_lib.core.review import HANGING, UNLIKE
from taco_lib.core.wording import counted, listed
from taco_lib.labelling import Labelling
from taco_lib.labelling.accuracy import Accuracy
from taco_lib.labelling.answers import Answers
from taco_lib.labelling.audit import Audit, usable_rows
from taco_lib.labelling.intervals import COUNTS_METHOD
from taco_lib.labelling.regions import named_regions
from taco_lib.numerics.arrays import Floats
from taco_lib.player.colours import NO_LABEL, class_colour, strengths
from taco_lib.project.runs import settings_text

_WIDTH, _HEIGHT, _BORDER = 880, 500, 30
_MOST_DOTS = 6_000
_STYLE = """
:root { color-scheme: light dark; print-color-adjust: exact; }
body { max-width: 55rem; margin: 2rem auto; padding: 0 1rem; font: 16px/1.5 system-ui, sans-serif; }
h1, p, td { overflow-wrap: anywhere; }
h1 { margin-bottom: 0; font-size: 1.7rem; } h2 { margin: 1.6rem 0 0.3rem; font-size: 1.15rem; } p { margin: 0.4rem 0; }
small { opacity: 0.75; } .table { overflow-x: auto; } table { width: 100%; border-collapse: collapse; }
th, td { padding: 0.25rem 0.5rem; border-bottom: 1px solid #8884; text-align: right; white-space: nowrap; }
th:first-child, td:first-child { min-width: 7em; padding-left: 0; text-align: left; white-space: normal; }
table { font-size: 0.92em; } td { font-variant-numeric: tabular-nums; } td svg { width: 6rem; height: 0.8rem; }
.name { display: inline-flex; align-items: baseline; }
i { flex: none; width: 0.7em; height: 0.7em; margin-right: 0.4em; border-radius: 50%; }
.map { width: 100%; border: 1px solid #8884; border-radius: 8px; break-inside: avoid; }
.map rect { stroke: CanvasText; }
.map text { fill: CanvasText; stroke: Canvas; stroke-width: 4; stroke-linejoin: round; paint-order: stroke; }
"""


def report_html(
    title: str,
    labelling: Labelling,
    audit: Audit | None,
    positions: Floats,
    graph: str,
    truth: Mapping[Any, Any] | None = None,
    colours: Mapping[Any, str] | None = None,
) -> str:
    """`graph` says in a sentence how the graph was made. `truth` has hidden labels, and `colours` goes by class."""
    answers = audit.answers if audit else labelling.answers
    checked = audit or labelling.score(truth or {}) or labelling.estimate()
    classes = dict.fromkeys([*answers.classes, *(checked.counts if checked else ())])
    colours = {name: class_colour(number) for number, name in enumerate(classes)} | dict(colours or {})
    parts = [
        f"<h1>{escape(title)}</h1>",
        _p(f"{counted(len(answers.given), 'row')}: {answers.summary()}."),
        "<h2>Accuracy</h2>",
        _p(checked.summary if checked else "No random sample has been audited.", "strong"),
        _p(f"{checked.comparison} {checked.advice}") if checked else "",
        "<h2>Class counts</h2>",
        *_counts(checked, colours, int((~usable_rows(labelling.trace.graph) & ~answers.given).sum())),
        "<h2>Map</h2>",
        _map(labelling, answers, positions, colours),
        "<h2>Rows to read</h2>",
        *_to_read(labelling, answers),
        "<h2>Method</h2>",
        _p(f"{graph} {_method(labelling)}"),
        _p("Made with TACO Lab.", "small"),
    ]
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style>\n" + "\n".join(parts) + "\n</html>\n"
    )


def _p(text: str, tag: str = "span") -> str:
    return f"<p><{tag}>{escape(text)}</{tag}></p>"


def _counts(checked: Accuracy | None, colours: Mapping[Any, str], uncounted: int) -> Iterator[str]:
    if checked is None or not checked.counts:
        yield _p("They need a sound audit, as the numbers of predicted labels can be far from the truth.")
        return
    heads = "class", "rows", "95% interval", "share", "95% interval", "", "right"
    yield '<div class="table"><table><tr>' + "".join(f"<th>{head}</th>" for head in heads) + "</tr>"
    scale = 100 / max(count.high for count in checked.counts.values())
    for name, count in sorted(checked.counts.items(), key=lambda item: -item[1].estimate):
        (low, high), (right, tested) = count.interval, checked.by_class[name]
        bar = (
            '<svg aria-hidden="true">'
            f'<rect width="{count.estimate * scale:.1f}%" height="100%" fill="{colours[name]}"/>'
            f'<line x1="{count.low * scale:.1f}%" x2="{count.high * scale:.1f}%" y1="50%" y2="50%" '
            'stroke="currentColor" stroke-width="2"/></svg>'
        )
        cells = (
            _named(name, colours[name]),
            f"<b>{count.estimate:,.0f}</b>",
            f"{count.low:,} to {count.high:,}",
            f"<b>{count.share:.1%}</b>",
            f"{low:.1%} to {high:.1%}",
            bar,
            f"{right:,} of {tested:,}" if tested else "–",
        )
        yield "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>"
    yield "</table></div>"
    source = COUNTS_METHOD if checked.source == "audit" else "These are the counts of the true labels."
    empty = f" {counted(uncounted, 'row is', 'rows are')} empty, and not counted." * bool(uncounted)
    yield _p(source + empty, "small")


def _named(name: Any, colour: str) -> str:
    return f'<span class="name"><i style="background:{colour}"></i>{escape(str(name))}</span>'


def _map(labelling: Labelling, answers: Answers, positions: Floats, colours: Mapping[Any, str]) -> str:
    low, size = positions.min(axis=0), np.maximum(np.ptp(positions, axis=0), 1e-12)
    scale = (np.array([_WIDTH, _HEIGHT]) - 2 * _BORDER) / size
    points = ((positions - low) * scale + _BORDER).round().astype(int).tolist()
    shown = np.sort(np.random.default_rng(0).permutation(len(points))[:_MOST_DOTS])
    radius = round(float(np.clip(130 / len(shown) ** 0.5, 1.8, 5)), 1)
    numbers = np.where(answers.missing, -1, answers.chosen.argmax(axis=1))
    fills = [*(colours[name] for name in answers.classes), NO_LABEL]
    shapes, strength = [], strengths(answers)
    for row in shown[np.argsort(answers.given[shown], kind="stable")].tolist():
        (x, y), fill = points[row], fills[numbers[row]]
        square = (
            f'<rect x="{x - radius:g}" y="{y - radius:g}" width="{2 * radius}" height="{2 * radius}" fill="{fill}"/>'
        )
        faint = f' opacity="{strength[row]:.2f}"' * bool(answers.ranked and answers.inferred[row])
        dot = f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"{faint}/>'
        shapes.append(square if answers.given[row] else dot)
    written: list[tuple[float, float, float]] = []
    for region in named_regions(labelling.trace.graph, positions):
        (x, y), half = (np.array([region.x, region.y]) - low) * scale + _BORDER, 4 * len(region.words)
        x = min(max(x, half), _WIDTH - half)
        if all(abs(x - a) > half + other or abs(y - b) > 18 for a, b, other in written):
            written.append((x, y, half))
            shapes.append(f'<text x="{x:.0f}" y="{y:.0f}">{escape(region.words)}</text>')
    some = f" It shows {len(shown):,} rows at random." * (len(shown) < len(points))
    some += " The stronger the colour, the higher the rank." * answers.ranked
    legend = " &ensp;".join(_named(name, colours[name]) for name in answers.classes)
    return (
        f'<svg class="map" role="img" aria-label="The rows, coloured by label" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        f'text-anchor="middle" font-size="14" font-weight="600">{"".join(shapes)}</svg><p>{legend}</p>'
        + _p(f"Rows that are alike lie close. Squares have given labels, and grey rows have none.{some}", "small")
    )


def _to_read(labelling: Labelling, answers: Answers) -> Iterator[str]:
    reasons = {
        UNLIKE: answers.unlike,
        HANGING: answers.hanging,
        answers.why_close: answers.close,
        "no label": answers.missing,
    }
    found = "; ".join(f"{reason}: {rows.sum():,}" for reason, rows in reasons.items() if rows.any())
    marked = counted(int(answers.to_read.sum()), "row")
    yield _p(f"The review column marks {marked} ({found})." if found else "The review column marks no row.")
    for finding in labelling.findings():
        yield _p(finding.message)


def _method(labelling: Labelling) -> str:
    trace, method = labelling.trace, labelling.trace.method
    given = int(labelling.answers.given.sum())
    named = [str(name) for name in labelling.named_classes]
    start = " and ".join(
        [counted(given, "given label")] * bool(given)
        + [f"the texts nearest to the words of {listed(named)}"] * bool(named)
    )
    settings = "; ".join(filter(None, [settings_text(method), counted(trace.steps, "step")]))
    source = f" Source: {method.citation}." * bool(method.citation)
    return f"{method.title} ({settings}) labelled the rows, starting from {start}. {labelling.rule}{source}"
