"""Projects to JSON and back. The format is described in docs/projects.md. Nothing in a file is trusted."""

import gzip
import io
import json
import zlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal, NamedTuple

import numpy as np
from msgspec import Meta, Struct, structs

from taco_lib.core.errors import InputError
from taco_lib.core.graph import Graph
from taco_lib.core.limits import MAX_CLASSES, MAX_LOADED_EDGES, MAX_PROJECT_BYTES, MAX_STEPS, MAX_VERTICES
from taco_lib.core.method import Method
from taco_lib.core.problem import Problem
from taco_lib.core.progress import Progress
from taco_lib.layout import layout
from taco_lib.numerics.arrays import Floats
from taco_lib.project.class_keys import KEYS
from taco_lib.project.edits import method_from, method_to_json
from taco_lib.project.model import (
    FEATURE_SOURCES,
    Label,
    Project,
    Queue,
    View,
    classes_in,
    known_view,
    with_job,
)
from taco_lib.project.runs import graph_for
from taco_lib.project.texts import row_names, table_project
from taco_lib.storage.documents import Number, checked, read_document
from taco_lib.storage.matrices import SavedMatrices, features_from_json, features_to_json
from taco_lib.storage.migrations import project_4
from taco_lib.storage.packed_edges import PackedEdges, pack_edges, unpack_edges
from taco_lib.storage.saved_table import SavedTable, table_from_json, table_to_json

VERSION = 4
FORMAT = "taco-lab project"
# How many numbers a file may ask one panel to keep: 1.2 GB.
MAX_FILE_WORK = 150_000_000
_MOST_LISTED_EDGES = 100_000
_MOST_PLAIN_CHARACTERS = 20_000_000

_Label = str | Annotated[tuple[str, ...], Meta(min_length=1)]
_Names = Annotated[tuple[str, ...], Meta(max_length=MAX_VERTICES)]


class SavedVertex(Struct):
    name: str
    x: Number | None = None
    y: Number | None = None
    text: str | None = None


class _Edge(NamedTuple):
    a: str
    b: str
    weight: Any = 1.0  # The graph checks it, and names the edge's ends.


class SavedView(Struct):
    step: Annotated[int, Meta(ge=0, le=10**6)] | None = None
    selected: str | None = None
    pinned: _Names | None = None
    region: _Names | None = None
    focus: str | None = None
    part: str | None = None
    camera: tuple[Number, ...] | None = None
    alone: bool | None = None
    queue: Queue | None = None
    query: str | None = None
    partial: bool | None = None


class SavedProject(Struct):
    """Every field may be `null`, which counts as absent."""

    format: str | None = None
    version: int | None = None
    title: str | None = None
    note: str | None = None
    vertices: Annotated[list[SavedVertex], Meta(max_length=MAX_VERTICES)] | None = None
    edges: Annotated[list[_Edge], Meta(max_length=MAX_LOADED_EDGES)] | None = None
    classes: Annotated[list[str], Meta(max_length=MAX_CLASSES)] | None = None
    colours: dict[str, Annotated[int, Meta(ge=0, lt=MAX_CLASSES)]] | None = None
    seeds: dict[str, _Label] | None = None
    truth: dict[str, _Label] | None = None
    methods: list[dict[str, Any]] | None = None
    steps: Annotated[int, Meta(ge=0, le=MAX_STEPS)] | None = None
    balance: bool | None = None
    features: str | None = None
    named: _Names | None = None
    view: dict[str, Any] | None = None
    matrices: SavedMatrices | None = None
    packed_edges: PackedEdges | None = None
    table: SavedTable | None = None
    rule: Literal["auto", "balance", "argmax"] | None = None
    skipped: _Names | None = None
    relabelled: _Names | None = None
    audit: dict[str, _Label] | None = None
    keywords: dict[str, str] | None = None
    keys: dict[str, str] | None = None
    blank_unlike: bool | None = None


def write_project(project: Project, *, compress: bool = False) -> bytes:
    """UTF-8 JSON with a line for each vertex and edge, or that in gzip."""
    entries = []
    for key, value in project_to_json(project).items():
        if key in ("vertices", "edges", "methods") and value and not compress:
            entries.append(f'  "{key}": [\n    ' + ",\n    ".join(map(_compact, value)) + "\n  ]")
        else:
            entries.append(f'  "{key}": {_compact(value)}')
    data = ("{\n" + ",\n".join(entries) + "\n}\n").encode(errors="backslashreplace")
    return gzip.compress(data, 1, mtime=0) if compress else data


def is_large(project: Project) -> bool:
    """Whether its file should be compressed, so as to stay within the limit of an upload."""
    columns = project.job.loaded.table.columns if project.job else [project.texts or ()]
    characters = sum(sum(map(len, cells)) + 4 * len(cells) for cells in columns)
    return characters > _MOST_PLAIN_CHARACTERS or (not project.job and _has_many_edges(project))


def read_project(data: bytes, max_work: float = MAX_FILE_WORK, progress: Progress | None = None) -> Project:
    """The project in a file's bytes. `max_work` bounds the numbers that its runs may keep."""
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_PROJECT_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise InputError("The project file is damaged or cut short. Open another copy.") from None
    return project_from_json(project_document(data), max_work, progress)


def project_document(data: bytes) -> dict[str, Any]:
    """The JSON of a project file of any version, in the newest."""
    document = read_document(data, "project", FORMAT, VERSION)
    return project_4(document) if document["version"] < 4 else document


def settings_to_json(project: Project) -> dict[str, Any]:
    """All but its graph and its table."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "title": project.title,
        "note": project.note,
        "classes": project.classes,
        "colours": dict(project.colours),
        "seeds": dict(project.seeds),
        "truth": dict(project.truth),
        "methods": list(map(method_to_json, project.methods)),
        "steps": project.steps,
        **({"rule": project.rule} if project.job else {"balance": project.rule == "balance"}),
        "features": project.feature_source,
        "named": project.named,
        "view": {key: getattr(project.view, key) for key in SavedView.__struct_fields__},
    }


def project_to_json(project: Project) -> dict[str, Any]:
    graph, names = project.graph, project.graph.names
    vertices = [{"name": name, "x": x, "y": y} for name, (x, y) in zip(names, project.positions.tolist(), strict=True)]
    document = settings_to_json(project) | {"vertices": vertices}
    if job := project.job:
        return document | {
            "skipped": sorted(job.skipped),
            "relabelled": sorted(job.relabelled),
            "audit": job.audit,
            "keywords": job.keywords,
            "keys": job.keys,
            "blank_unlike": job.blank_unlike,
            "table": table_to_json(job),
        }
    for vertex, text in zip(vertices, project.texts or (), strict=False):
        vertex["text"] = text
    if _has_many_edges(project):
        document["packed_edges"] = pack_edges(graph)
    else:
        edges = zip(*(array.tolist() for array in graph.edges()), strict=True)
        document["edges"] = [[names[a], names[b], weight] for a, b, weight in edges]
    if graph.features is not None and any(method.needs != "graph" for method in project.methods):
        document["matrices"] = features_to_json(graph.features)
    return document


def project_from_json(
    document: Any, max_work: float = MAX_FILE_WORK, progress: Progress | None = None, graph_of: Project | None = None
) -> Project:
    """From the newest version. Only `vertices`, `edges` or `table` is required, unless it shares another's graph."""
    saved = checked(document, SavedProject, "The project")
    if saved.features not in (None, *FEATURE_SOURCES):
        raise InputError(f'"features" must be one of {", ".join(FEATURE_SOURCES)}. Correct it in the file.')
    positions = graph_of.positions if graph_of else _positions(saved.vertices or [])
    project = _of_table(saved, saved.table, positions, progress) if saved.table else _of_graph(saved, graph_of)
    seeds, truth = (_labels(getattr(saved, key), key, project) for key in ("seeds", "truth"))
    if project.job:
        project = _with_labelling(project, saved, seeds)
    labels = [*seeds.values(), *truth.values()]
    labels += [*project.job.audit.values(), *project.job.keywords] if project.job else []
    used = {name for label in labels for name in classes_in(label)}
    classes = tuple(dict.fromkeys([*(saved.classes or ()), *sorted(used)]))
    if len(classes) > MAX_CLASSES:
        raise InputError(f"The project has {len(classes):,} classes, and the limit is {MAX_CLASSES}. Merge some.")
    settings: dict[str, Any] = {key: getattr(saved, key) for key in ("title", "note", "steps")} | {
        "colours": saved.colours,
        "feature_source": saved.features,
        "methods": _methods(saved.methods) if saved.methods else None,
        "named": saved.named and tuple(name for name in saved.named if name in project.graph.index),
    }
    given = {key: value for key, value in settings.items() if value is not None}
    project = replace(project, classes=classes, seeds=seeds, truth=truth, **given)
    if not project.job:
        _check_work(project, max_work)
        project = replace(project, positions=layout(project.graph) if positions is None else positions)
    return replace(project, view=known_view(project, view_from_json(saved.view or {})))


def view_from_json(document: Any) -> View:
    saved = checked(document, SavedView, "The view")
    if saved.camera and (len(saved.camera) != 4 or min(saved.camera[2:]) <= 0):
        raise InputError("The camera must be four numbers: x, y, a width and a height above 0. Remove it to fit all.")
    return View(**{key: value for key, value in structs.asdict(saved).items() if value not in (None, ())})


def _compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _graph(saved: SavedProject) -> Graph:
    if saved.vertices is None and saved.edges is None:
        raise InputError('The project has neither "vertices" nor "edges". Open a file that TACO Lab saved.')
    names = [vertex.name for vertex in saved.vertices or ()]
    graph = (
        unpack_edges(saved.packed_edges, names) if saved.packed_edges else Graph.from_edges(saved.edges or (), names)
    )
    if len(set(names)) < len(names):
        twice = next(name for i, name in enumerate(names) if graph.index[name] != i)
        raise InputError(f"Two vertices are called {twice!r}. Give each its own name.")
    if names and len(graph) > len(names):
        raise InputError(f'An edge leads to {graph.names[len(names)]!r}, which is not in "vertices". Add it there.')
    if len(graph) > MAX_VERTICES:
        raise InputError(f"The project has {len(graph):,} vertices, and the limit is {MAX_VERTICES:,}. Use fewer.")
    return replace(graph, features=features_from_json(saved.matrices, len(graph))) if saved.matrices else graph


def _positions(vertices: list[SavedVertex]) -> Floats | None:
    positions = np.array([[vertex.x, vertex.y] for vertex in vertices], dtype=np.float64)
    missing = np.isnan(positions)
    if missing.all():
        return None
    if missing.any():
        row, axis = np.argwhere(missing)[0]
        raise InputError(f'Vertex {vertices[row].name!r} has no "{"xy"[axis]}". Give every vertex a position, or none.')
    return positions


def _has_many_edges(project: Project) -> bool:
    return project.graph.adjacency.nnz // 2 > _MOST_LISTED_EDGES


def _of_graph(saved: SavedProject, graph_of: Project | None) -> Project:
    graph, texts = graph_of.graph if graph_of else _graph(saved), [vertex.text for vertex in saved.vertices or ()]
    project = Project(graph, np.zeros((len(graph), 2)), (), {}, rule="balance" if saved.balance else "argmax")
    if set(texts) - {None}:
        return replace(project, texts=[text or "" for text in texts])
    return replace(project, texts=graph_of.texts if graph_of else None)


def _of_table(saved: SavedProject, table: SavedTable, positions: Floats | None, progress: Progress | None) -> Project:
    """Its graph is built again, with the features by which new texts are compared."""
    source = table_from_json(table)
    if saved.vertices and [vertex.name for vertex in saved.vertices] != row_names(len(source.loaded.table)):
        raise InputError('The project\'s "vertices" must be the rows of its "table", from "1". Remove them.')
    project = table_project(source, "Untitled", positions, progress)
    skipped, relabelled = (
        frozenset(names or ()).intersection(project.graph.index) for names in (saved.skipped, saved.relabelled)
    )
    return with_job(replace(project, rule=saved.rule or "auto"), skipped=skipped, relabelled=relabelled)


def _with_labelling(project: Project, saved: SavedProject, seeds: Mapping[str, Label]) -> Project:
    audit, keys = _labels(saved.audit or {}, "audit", project), saved.keys or {}
    if both := sorted(audit.keys() & seeds.keys()):
        raise InputError(f'Row {both[0]} is in both "seeds" and "audit". Remove it from one.')
    if len(set(keys.values()) & set(KEYS)) < len(keys):
        raise InputError(f'"keys" must give each class another one of {KEYS}. Correct it, or remove it.')
    return with_job(
        project, audit=audit, keywords=saved.keywords or {}, keys=keys, blank_unlike=bool(saved.blank_unlike)
    )


def _labels(labels: dict[str, Label] | None, key: str, project: Project) -> Mapping[str, Label]:
    """Without the key, a table's labels are those of its label column."""
    for name, label in (labels or {}).items():
        if name not in project.graph.index:
            raise InputError(f'"{key}" names {name!r}, which is not a vertex. Correct its name or remove it.')
        if isinstance(label, tuple) and not project.multilabel:
            raise InputError(f'"{key}" must give {name!r} one label, as text in quotation marks. Correct it.')
    return getattr(project, key) if labels is None else labels


def _methods(entries: list[dict[str, Any]]) -> tuple[Method, ...]:
    if len(entries) != 2:
        raise InputError('"methods" must list two methods, one for each panel. Correct it in the file.')
    for entry in entries:
        checked(entry.get("name"), str, 'A method\'s "name"')
    return tuple(map(method_from, entries))


def _check_work(project: Project, max_work: float) -> None:
    classes = sorted(set(project.seeds.values()))
    given = np.broadcast_to(0.0, (len(project.graph), len(classes)))
    for method in project.methods if classes else ():
        try:
            method.check(shape := Problem(graph_for(project, method), classes, given))
        except InputError:
            continue  # It will do no work, and its panel will say why.
        if method.trace_size(shape, project.steps) > max_work:
            raise InputError(
                f"The project asks {method.title} to keep more than {8 * max_work / 1e6:,.0f} MB of results, "
                "which is the limit here. Save it with fewer steps, classes or vertices."
            )
