"""Data for a page that has no server: small, and as text. js/precomputed/files.js unpacks it.

Numbers lose the digits that the player does not show.
"""

import base64
from functools import lru_cache
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from taco_lib.player.wire import encode

_DIGITS_SHOWN = {"bestScore": 4, "bestBalanced": 4, "size": 3, "used": 3, "strength": 2}


def pack(data: dict[str, Any]) -> str:
    """Zstandard finds repeats that lie far apart, as those of a run's steps do."""
    from pyarrow import Codec

    return base64.b64encode(Codec("zstd", 11).compress(encode(data))).decode()


def packed_panel(panel: dict[str, Any]) -> dict[str, Any]:
    run = panel["run"] or {}
    packed = {name: packed_steps(run[name], digits) for name, digits in _DIGITS_SHOWN.items() if name in run}
    return panel | {"run": run | packed if run else None}


def packed_steps(values: NDArray[Any], digits: int) -> dict[str, Any]:
    """Each number's bits as their change since the step before: all lowest bytes first, and each series together."""
    bits = coarse(values, digits).reshape(len(values), -1).view(np.int32)
    changes = np.diff(bits, axis=0, prepend=np.int32(0))
    return {"steps": len(values), "$changes": changes.T.astype("<i4").ravel().view(np.uint8).reshape(-1, 4).T}


def coarse(values: NDArray[Any], digits: int) -> NDArray[np.float32]:
    """With as few bits as leave each the same to `digits` significant digits, and to any fewer."""
    largest, bits = np.finfo(np.float32).max / 2, int(np.ceil(np.log2(2 * 10**digits))) + 1
    exact = np.clip(values, -largest, largest).astype(np.float32).astype(np.float64)
    fraction, exponent = np.frexp(np.abs(exact))
    below, above = (np.ldexp(way(np.ldexp(fraction, bits)), exponent - bits) for way in (np.floor, np.ceil))
    with np.errstate(all="ignore"):
        half = 10.0 ** (np.floor(np.log10(np.abs(exact))) + 1 - digits) / 2  # of the last digit that is shown
        stays = np.floor(below / half - 1e-6) == np.floor(np.abs(exact) / half)
    return np.copysign(np.where(stays, below, above), exact).astype(np.float32)


def short_numbers(data: Any) -> Any:
    """A copy of JSON data with four significant digits."""
    return _SHORTENING.decode(msgspec.json.encode(data, enc_hook=lambda value: value.item()))


@lru_cache(maxsize=10_000)
def _short(text: str) -> float:
    """A number that would end in 5 keeps more, or else it could round the wrong way where fewer digits are shown."""
    value = float(text)
    four = f"{value:.3e}"
    return float(f"{value:.7e}" if four.partition("e")[0].rstrip("0").endswith("5") else four)


_SHORTENING = msgspec.json.Decoder(float_hook=_short)
