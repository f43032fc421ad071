"""Reads what the player's JavaScript reads in a page without Python."""

import base64
import gzip
import json
import re
import struct

import numpy as np


def unpack(text):
    data = gzip.decompress(base64.b64decode(text))
    start = 8 + struct.unpack_from("<I", data)[0]

    def array(entry):
        if "$array" in entry:
            return np.frombuffer(data, entry["$array"], entry["length"], start + entry["offset"])
        if "$changes" in entry:
            changes = entry["$changes"].reshape(4, -1).T.copy().view("<i4").reshape(-1, entry["steps"])
            return changes.cumsum(axis=1, dtype=np.int32).T.view(np.float32)
        return entry

    return json.loads(data[8:start], object_hook=array)


def offline_files(page):
    return {name: unpack(text) for name, text in re.findall(r'<script id="([^"]+)" type="text/plain">([^<]*)', page)}


def site_file(folder, name):
    return unpack((folder / "taco-lab-data" / f"{name}.js").read_text().split('"')[3])
