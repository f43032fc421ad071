"""Reads what the player's JavaScript reads in a page without Python."""

import base64
import json
import re
import struct
from functools import partial

import numpy as np
import pyarrow as pa


def inflate(text):
    return pa.input_stream(pa.py_buffer(base64.b64decode(text)), "zstd").read()


def unpack(text, load=None):
    data = inflate(text)
    start = 8 + struct.unpack_from("<I", data)[0]

    def array(entry):
        if "$array" in entry:
            return np.frombuffer(data, entry["$array"], entry["length"], start + entry["offset"])
        if "$changes" in entry:
            changes = entry["$changes"].reshape(4, -1).T.copy().view("<i4").reshape(-1, entry["steps"])
            return changes.cumsum(axis=1, dtype=np.int32).T.view(np.float32)
        if "$with" in entry:
            name, at = entry.pop("$with")
            return entry | load(name)["parts"][at]
        return entry

    return json.loads(data[8:start], object_hook=array)


def offline_files(page):
    texts = dict(re.findall(r'<script id="([^"]+)" type="text/plain">([^<]*)', page))

    def load(name):
        return unpack(texts[name], load)

    return {name: load(name) for name in texts}


def site_file(folder, name):
    return unpack((folder / "taco-lab-data" / f"{name}.js").read_text().split('"')[3], partial(site_file, folder))
