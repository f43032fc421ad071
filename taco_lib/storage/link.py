"""A small project as the text of a link: its file, deflated, in URL-safe base64."""

import base64
import json
import zlib

from taco_lib.core.errors import InputError
from taco_lib.project.model import Project
from taco_lib.storage.project_file import project_document, project_from_json, project_to_json

LINK_PARAMETER = "p"
MAX_LINK_CHARACTERS = 8_000
MAX_LINK_VERTICES = 500
_MAX_UNPACKED_BYTES = 200_000
_MAX_WORK = 2_000_000
_USE_A_FILE = "Save the project file and share that instead."


def write_link(project: Project) -> str:
    """The link's text. Whatever this gives, `read_link` opens."""
    too_large = InputError(f"This project is too large for a link. {_USE_A_FILE}")
    if len(project.graph) > MAX_LINK_VERTICES:
        raise too_large
    data = json.dumps(project_to_json(project), separators=(",", ":")).encode()
    text = base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")
    try:
        read_link(text)
    except InputError:
        raise too_large from None
    return text


def read_link(text: str) -> Project:
    too_large = InputError("This link holds more than a link may. Ask its sender for the project file.")
    damaged = InputError("This link is damaged or cut short. Copy all of it, or ask its sender for the project file.")
    if len(text) > MAX_LINK_CHARACTERS:
        raise too_large
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(text + "=" * (-len(text) % 4)), _MAX_UNPACKED_BYTES + 1)
    except (ValueError, zlib.error):
        raise damaged from None
    if len(data) > _MAX_UNPACKED_BYTES:
        raise too_large
    if not unpacker.eof:
        raise damaged
    document = project_document(data)
    if document.get("table") is not None:  # Opening a link must not set off the building of a graph.
        raise too_large
    project = project_from_json(document, _MAX_WORK)
    if len(project.graph) > MAX_LINK_VERTICES:
        raise too_large
    return project
