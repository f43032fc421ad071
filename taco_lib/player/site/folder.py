"""The site's folder: one page, and data files that it loads as scripts, since a page in a folder cannot fetch."""

import base64
import html
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

from taco_lib.core.errors import InputError
from taco_lib.files import write_atomically
from taco_lib.player.bundle import built
from taco_lib.player.packing import pack
from taco_lib.storage.paths import APP_FOLDER

_DATA = "taco-lab-data"  # as in js/precomputed/files.js
_DATA_FILE = re.compile(r"[0-9a-f]{16}\.js")
_MARK = '<meta name="generator" content="TACO Lab">'
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
{mark}
<meta name="viewport" content="width=device-width">
<link rel="icon" href="data:image/svg+xml;base64,{icon}">
<title>{title}</title>
<style>
{style}
</style>
<body>
<noscript>This page needs JavaScript.</noscript>
<script id="contents" type="application/json">{contents}</script>
{files}
<script type="module">
{script}
</script>
</html>
"""


def site_page(contents: list[dict[str, Any]], files: Mapping[str, str]) -> str:
    """`files` are those data files, packed, that the page holds itself."""
    return _PAGE.format(
        mark=_MARK,
        icon=base64.b64encode((APP_FOLDER / "pages" / "icon.svg").read_bytes()).decode(),
        title=html.escape(f"{contents[0]['title']} · TACO Lab"),
        style=built("style.css") + built("site.css"),
        contents=json.dumps(contents, separators=(",", ":")).replace("<", r"\u003c"),
        files="\n".join(f'<script id="{name}" type="text/plain">{text}</script>' for name, text in files.items()),
        script=built("site.js"),
    )


def data_file(data: dict[str, Any]) -> tuple[str, str]:
    """Its name and its text. The name is its digest, so that no browser's cache can be out of date."""
    return sha256((packed := pack(data)).encode()).hexdigest()[:16], packed


@dataclass(frozen=True)
class SiteFolder:
    """The page is written last, so until then an earlier site in the folder stays whole."""

    path: Path
    used: set[str] = field(default_factory=set)  # the names of this site's data files

    @property
    def page(self) -> Path:
        return self.path / "index.html"

    def prepare(self) -> None:
        try:
            if self.page.exists() and _MARK.encode() not in self.page.read_bytes():
                raise InputError(f"{self.page} is not from TACO Lab, and would be replaced. Choose another folder.")
            (self.path / _DATA).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                f"Cannot write the site into {self.path}: {error.strerror}. Choose another folder."
            ) from None

    def add(self, data: dict[str, Any]) -> str:
        """Write a data file, and return its name."""
        name, packed = data_file(data)
        if name not in self.used:
            self.used.add(name)
            write_atomically(self.path / _DATA / f"{name}.js", f'tacoLabData("{name}", "{packed}");\n'.encode())
        return name

    def finish(self, contents: list[dict[str, Any]]) -> int:
        """Write the page, delete the data files that only an earlier site used, and return this one's bytes."""
        write_atomically(self.page, site_page(contents, {}).encode())
        for file in (self.path / _DATA).iterdir():
            if _DATA_FILE.fullmatch(file.name) and file.stem not in self.used:
                file.unlink()
        return self.page.stat().st_size + sum((self.path / _DATA / f"{name}.js").stat().st_size for name in self.used)
