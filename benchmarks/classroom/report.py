"""A lesson's figures, and the checks that need the whole of it."""

import numpy as np

from benchmarks.classroom.lesson import Record

MOST_GROWTH = 0.05
MOST_SLOWING = 5  # of an edit's 95th percentile, against a lone client's
# Streamlit keeps a closed tab's session for two minutes, so memory cannot be level in a much shorter lesson.
SHORTEST_JUDGED_MINUTES = 4


def memory_growth(memory: list[float]) -> float:
    """By what share the last quarter's median exceeds the third quarter's."""
    third, last = (np.median(quarter) for quarter in np.array_split(memory, 4)[2:])
    return float(last / third - 1)


def failures(record: Record, minutes: float) -> list[str]:
    found = list(record.faults)
    if record.memory and not record.with_experiment:
        found.append("no edit was made while an experiment ran")
    if record.memory and minutes >= SHORTEST_JUDGED_MINUTES and memory_growth(record.memory) > MOST_GROWTH:
        found.append("memory did not level off")
    for waits in filter(None, (record.in_class, record.with_experiment) if record.alone else ()):
        if np.percentile(waits, 95) > MOST_SLOWING * np.percentile(record.alone, 95):
            found.append(f"the 95th percentile of an edit was over {MOST_SLOWING} times a lone client's")
    return found


def figures(record: Record, minutes: float) -> list[str]:
    """A ratio is to the same statistic of the lone client."""
    lines = ["Acts: " + ", ".join(f"{count:,} {act}" for act, count in record.acts.most_common())]
    lines.append(f"{'An edit to its picture':<28}{'edits':>6}{'median':>20}{'95th percentile':>20}")
    rows = {"alone": record.alone, "in class": record.in_class, "in class, with experiment": record.with_experiment}
    for name, waits in rows.items():
        if waits:
            pairs = zip(np.percentile(waits, [50, 95]), np.percentile(record.alone, [50, 95]), strict=True)
            cells = "".join(f"{1000 * wait:>9,.0f} ms {wait / alone:>6.1f}×" for wait, alone in pairs)
            lines.append(f"{name:<28}{len(waits):>6,}{cells}")
    if len(record.memory) >= 4:
        quarters = ", ".join(f"{np.median(quarter):,.0f}" for quarter in np.array_split(record.memory, 4))
        judged = minutes >= SHORTEST_JUDGED_MINUTES
        bound = f"at most {MOST_GROWTH:+.0%}" if judged else f"not judged under {SHORTEST_JUDGED_MINUTES} minutes"
        lines.append(f"Memory with workers, median by quarter: {quarters} MB; peak {max(record.memory):,.0f} MB")
        lines.append(f"Last quarter against the third: {memory_growth(record.memory):+.1%} ({bound})")
    return lines
