"""The player as one HTML page that needs neither Python nor a network: to save, or to show in a notebook."""

import html
from collections.abc import Callable
from typing import Any

from taco_lib.player.bundle import built
from taco_lib.player.dial_stops import add_stops
from taco_lib.player.final_map import map_labels, shows_map
from taco_lib.player.packing import pack
from taco_lib.player.precomputed import PAGES, picture, plan, working
from taco_lib.project.runs import Runs

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; \
style-src 'unsafe-inline'; img-src data: blob:">
<title>{title} · TACO Lab</title>
<style>
:root {{ color-scheme: light dark; background: var(--own-paper, #fff); }}
body {{ margin: 12px 16px; }}
{style}
body .player.alone:not(.presenting) {{ display: flex; height: calc(100vh - 24px); }} /* The map has no card here. */
</style>
<body>
{files}
<script type="module">
{script}
</script>
</html>
"""


def player_html(runs: Runs, image_of: Callable[[int], str] | None = None) -> str:
    """What was on the screen: the panels with their inspector, or the map. `image_of` gives a row's thumbnail."""
    project, files = runs.project, dict[str, str]()
    shown = picture(runs, PAGES, findings=not shows_map(runs))

    def add(data: dict[str, Any]) -> str:
        files[name := f"part-{len(files)}"] = pack(data)
        return name

    if image_of:
        graph = shown["scene"]["graph"]
        graph["images"] = [image_of(project.graph.index[name]) for name in graph["names"]]
    if shows_map(runs):
        shown |= {"card": {"alone": True, **map_labels(runs)}, "files": []}
    else:
        shown["files"] = [
            {"working": [(list(part), add(working(runs, number, part))) for part in plan(runs, number, PAGES)]}
            for number in range(len(runs.panels))
        ]
    add_stops(shown["scene"], project, add)
    files["picture"] = pack(shown)
    return _PAGE.format(
        title=html.escape(project.title),
        style=built("style.css"),
        files="\n".join(f'<script id="{name}" type="text/plain">{text}</script>' for name, text in files.items()),
        script=built("offline.js"),
    )
