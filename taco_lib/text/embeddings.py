"""Sentence embeddings through ONNX Runtime: the optional extra `embeddings`."""

import io
import json
import re
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any

import numpy as np

from taco_lib.core.errors import InputError
from taco_lib.core.progress import Progress, stage
from taco_lib.core.wording import listed
from taco_lib.numerics.arrays import Floats
from taco_lib.numerics.compiled import run_blocks

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"  # so that the model stays the same, if not its rounding
MAX_TOKENS = 128
_MAX_CHARACTERS = 20 * MAX_TOKENS  # The tokenizer would read a whole book before it cut it short.
_TOKENIZER = "tokenizer.json"
_WEIGHTS = "onnx/model_quantized.onnx"
_WEIGHTS_IN_A_FOLDER = (_WEIGHTS, "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_BLOCK = 32
# How (tokens, d) becomes one vector, by Sentence Transformers' names. Its length does not matter.
_POOLINGS: dict[str, Callable[[Floats], Floats]] = {
    "mean": lambda tokens: tokens.mean(axis=0),
    "mean_sqrt_len": lambda tokens: tokens.mean(axis=0),
    "weightedmean": lambda tokens: np.arange(1, len(tokens) + 1) @ tokens,
    "max": lambda tokens: tokens.max(axis=0),
    "cls": lambda tokens: tokens[0],
    "lasttoken": lambda tokens: tokens[-1],
}

Embedder = Callable[[list[str]], Any]
Model = str | Path | Embedder | None


def embeddings_installed() -> bool:
    """Whether the optional packages are there. The model may still have to be fetched."""
    return all(find_spec(package) for package in ("onnxruntime", "tokenizers", "huggingface_hub"))


def load_embedder(model: Model, progress: Progress | None = None) -> Embedder:
    """`model` is None for the default, fetched if it is not cached; a folder; or a function from texts to vectors."""
    if callable(model):
        return model
    if not embeddings_installed():
        raise InputError(
            "Embeddings need packages that are not installed. "
            'Run pip install ".[embeddings]" in a clone of TACO Lab, '
            "or use TF-IDF features."
        )
    if model is None or model == DEFAULT_MODEL:
        report = stage(progress)
        return _onnx_embedder(_fetch(_TOKENIZER, stage(report, 0, 0.05)), _fetch(_WEIGHTS, stage(report, 0.05, 1)))
    folder = Path(model).expanduser()
    weights = next((folder / name for name in _WEIGHTS_IN_A_FOLDER if (folder / name).is_file()), None)
    if weights is None or not (folder / _TOKENIZER).is_file():
        raise InputError(
            f"{str(model)!r} is not a model's folder. Name a folder that holds {_TOKENIZER} and model.onnx "
            f"(or onnx/model.onnx), or name none to use {DEFAULT_MODEL}."
        )
    return _onnx_embedder(folder / _TOKENIZER, weights, _steps_after_tokens(folder))


def _steps_after_tokens(folder: Path) -> tuple[str, ...]:
    """The poolings and further layers that the folder asks for. One that says nothing is pooled by the mean."""

    def read(path: Path) -> Any:
        return json.loads(path.read_bytes()) if path.is_file() else None

    try:
        modules = read(folder / "modules.json") or [{"type": "Pooling", "path": "1_Pooling"}]
        steps: list[str] = []
        for kind, path in ((module["type"].rpartition(".")[2], module["path"]) for module in modules):
            if kind == "Pooling":
                settings = read(folder / path / "config.json") or {}
                modes = settings.get("pooling_mode") or [
                    re.sub(r"^pooling_mode_|_tokens?$", "", name)
                    for name, chosen in settings.items()
                    if name.startswith("pooling_mode_") and chosen
                ]
                steps += [modes] if isinstance(modes, str) else map(str, modes)
            elif kind not in ("Transformer", "Normalize"):
                steps.append(kind)
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        raise InputError(f"The pooling settings in {str(folder)!r} are damaged. Download the model again.") from None
    return tuple(steps) or ("mean",)


def embed(texts: Sequence[str], embedder: Embedder, progress: Progress | None = None) -> Floats:
    """(len(texts), d) vectors of unit length. There must be at least one text."""
    report, blocks = stage(progress), []
    for start in range(0, len(texts), 4 * _BLOCK):
        report(start / len(texts), "Embedding the texts")
        given = list(texts[start : start + 4 * _BLOCK])
        block = np.asarray(embedder(given), dtype=np.float64)
        if block.ndim != 2 or len(block) != len(given) or not np.isfinite(block).all():
            raise InputError("The model did not give one row of finite numbers for each text. Use another model.")
        blocks.append(block / np.maximum(np.linalg.norm(block, axis=1, keepdims=True), 1e-300))
    return np.vstack(blocks)


def _fetch(name: str, report: Progress) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from tqdm import tqdm

    cached = try_to_load_from_cache(DEFAULT_MODEL, name, revision=REVISION)
    if isinstance(cached, str):
        return Path(cached)
    doing = f"Downloading {DEFAULT_MODEL}, once (23 MB)"
    shares: SimpleQueue[float | None] = SimpleQueue()
    download: Future[str] = Future()

    class Bar(tqdm):
        def __init__(self, *arguments: Any, **options: Any) -> None:
            options.pop("name", None)
            super().__init__(*arguments, **options | {"file": io.StringIO(), "disable": False})

        def update(self, n: float | None = 1) -> None:
            super().update(n)
            shares.put(self.n / self.total if self.total else 0.0)

    def fetch() -> None:
        try:
            download.set_result(hf_hub_download(DEFAULT_MODEL, name, revision=REVISION, tqdm_class=Bar))
        except Exception as error:
            download.set_exception(error)
        shares.put(None)

    # The client calls the bar from threads of its own, and Streamlit hears only the caller's.
    report(0.0, doing)
    Thread(target=fetch, daemon=True).start()
    for share in iter(shares.get, None):
        report(share, doing)
    try:
        return Path(download.result())
    except Exception as error:  # The client lets the errors of its HTTP library through, and has changed library.
        raise InputError(
            f"The model {DEFAULT_MODEL} could not be downloaded ({type(error).__name__}). Connect to the network "
            "once, name a folder that holds a copy of the model, or use TF-IDF features."
        ) from error


@lru_cache(maxsize=2)
def _onnx_embedder(tokenizer_file: Path, weights_file: Path, steps: tuple[str, ...] = ("mean",)) -> Embedder:
    import onnxruntime
    from tokenizers import Tokenizer, Truncation

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    try:
        settings = Tokenizer.from_file(str(tokenizer_file))
        settings.padding, settings.truncation = None, Truncation(max_length=MAX_TOKENS)
        tokenizer = settings.compile()
        session = onnxruntime.InferenceSession(str(weights_file), options, providers=["CPUExecutionProvider"])
        wanted = [entry.name for entry in session.get_inputs()]
        outputs = [entry.name for entry in session.get_outputs()]
        result = "sentence_embedding" if "sentence_embedding" in outputs else outputs[0]

        def embed_one(text: str) -> Floats:
            # One text at a time: a quantised model scales by its whole batch, so a text would depend on its company.
            ids = np.array([tokenizer.encode(text[:_MAX_CHARACTERS]).ids], dtype=np.int64)
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            output = session.run([result], {name: inputs[name] for name in wanted})[0][0]
            if output.ndim == 1:  # The model has taken the steps itself.
                return output
            if len(steps) > 1 or steps[0] not in _POOLINGS:
                raise InputError(
                    f"The model in {str(tokenizer_file.parent)!r} needs {listed(steps)} after its ONNX part, and only "
                    "one pooling can be done here. Export it with the output sentence_embedding, or use another."
                )
            return _POOLINGS[steps[0]](output)

        width = len(embed_one("a"))
    except InputError:
        raise
    except Exception as error:  # Both libraries raise plain exceptions.
        raise InputError(
            f"The model in {str(tokenizer_file.parent)!r} could not be loaded ({type(error).__name__}). "
            "Download it again, and check that it is a sentence encoder in ONNX form."
        ) from error

    def embedder(texts: list[str]) -> Floats:
        vectors = np.empty((len(texts), width))

        def fill(start: int, stop: int) -> None:
            vectors[start:stop] = [embed_one(text) for text in texts[start:stop]]

        run_blocks(fill, [*range(0, len(texts), _BLOCK), len(texts)])
        return vectors

    return embedder
