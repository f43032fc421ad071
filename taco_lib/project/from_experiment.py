"""One scored run of an experiment, as a project for the player."""

from dataclasses import replace

from taco_lib.core.graph import Graph
from taco_lib.evaluation.results import Results
from taco_lib.layout import layout
from taco_lib.methods.propagate import propagate
from taco_lib.project.model import FEATURE_SOURCES, Project


def replay(results: Results, name: str, seeds: int, number: int) -> Project:
    """The method's run on the scored draw of this number, in the left panel, with the very same scores.

    The right panel holds the next method, as tuned, on the same graph. The known truth is that of the test set.
    """
    data, protocol = results.data, results.protocol
    outcome = results.outcomes[seeds][name]
    left = outcome.setting
    right = next((each.setting for other, each in results.outcomes[seeds].items() if other != name), left)
    built, draw = data.build(left.k, protocol.features), data.draw(seeds, number, protocol.random_seed)
    graph = Graph([str(vertex) for vertex in built.names], built.adjacency, features=built.features)
    classes = tuple(map(str, data.classes))
    steps = protocol.steps
    if protocol.stop_below and left.method.follows_steps:
        steps = protocol.last_step(propagate(built, draw.seeds, left.method, steps))
    scored = f"the mean of steps {steps - 1} and {steps}" if protocol.averages(left.method) else "its last step"
    note = (
        f"The left panel is draw {number} of the experiment, with {seeds} seeds. "
        f"On its test set, {scored} has {outcome.values('acc')[number - 1]:.1f}% right."
    )
    if replace(right, k=left.k).values != right.values:
        note += f" The right panel shares its graph of K={left.k}; in the experiment that method had K={right.k}."
    return Project(
        graph,
        layout(graph),
        classes,
        {str(vertex): str(label) for vertex, label in draw.seeds.items()},
        (left.method, right.method),
        steps,
        "balance" if protocol.balance else "argmax",
        title=f"{data.title}, draw {number}",
        note=note,
        texts=data.texts,
        feature_source=protocol.features if protocol.features in FEATURE_SOURCES else Project.feature_source,
        truth={graph.names[row]: classes[column] for row, column in zip(draw.rows, draw.truth, strict=True)},
    )
