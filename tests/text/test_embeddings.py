"""No test here loads a real model or uses the network."""

from concurrent.futures import ThreadPoolExecutor
from threading import get_ident

import numpy as np
import pytest

import taco_lib as tl
from taco_lib.text import embeddings, nearest_known
from tests.text.samples import KINDS, PETS, letter_embedder, topical_texts

needs_the_extra = pytest.mark.skipif(not embeddings.embeddings_installed(), reason="needs the embeddings extra")


def test_texts_with_no_word_in_common_are_joined_and_each_is_embedded_once():
    meaning, asked = {"Cat": [1, 0.1], "kitten": [1, 0.2], "bank": [0.1, 1], "lender": [0.2, 1]}, []

    def model(texts):
        asked.extend(texts)
        return [meaning[text] for text in texts]

    graph = tl.text_graph(["cat", "kitten", "bank", "lender", "", "Cat"], 1, features="embeddings", model=model)
    assert tl.propagate(graph, {0: "c", 2: "b"}).labels() == ["c", "c", "b", "b", None, "c"]
    assert sorted(asked) == sorted(meaning)


def test_long_texts_are_also_joined_by_the_words_that_the_model_does_not_read():
    texts, _ = topical_texts([20, 20], 200)
    graph = tl.text_graph(texts, 3, features="embeddings", model=lambda given: np.eye(len(given)))
    assert abs(2 * graph.adjacency - tl.text_graph(texts, 3).adjacency).max() < 1e-6
    assert nearest_known(tl.text_graph(texts, 3, **KINDS[2]), [texts[7]]).argmax() == 7


@pytest.mark.parametrize("model", [lambda texts: [[1.0]], lambda texts: np.full((len(texts), 2), np.nan)])
def test_a_model_that_gives_nonsense_is_refused(model):
    with pytest.raises(tl.InputError, match="one row of finite numbers"):
        tl.text_graph(PETS, features="embeddings", model=model)


def test_without_the_extra_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setattr(embeddings, "find_spec", lambda package: None)
    with pytest.raises(tl.InputError, match=r"pip install \"\.\[embeddings\]\""):
        tl.text_graph(PETS, features="embeddings")


@needs_the_extra
def test_without_the_network_the_message_gives_the_ways_out(monkeypatch):
    def offline(*arguments, **options):
        raise ConnectionError

    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *arguments, revision: None)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    with pytest.raises(tl.InputError, match=r"could not be downloaded.*name a folder"):
        tl.text_graph(PETS, features="embeddings")


@needs_the_extra
def test_the_model_is_fetched_once_and_its_progress_is_told_in_the_callers_thread(monkeypatch):
    cache, fetched, reports = {}, [], []

    def download(model, name, revision, tqdm_class):
        with tqdm_class(total=10) as bar, ThreadPoolExecutor() as pool:
            pool.submit(bar.update, 5)
        fetched.append(revision)
        return cache.setdefault(name, name)

    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda model, name, revision: cache.get(name))
    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    monkeypatch.setattr(embeddings, "_onnx_embedder", lambda *files: letter_embedder)
    tl.text_graph(PETS)
    assert not fetched
    for _ in range(2):
        tl.text_graph(PETS, features="embeddings", progress=lambda *report: reports.append((*report, get_ident())))
    assert fetched == [embeddings.REVISION] * 2
    assert len({share for share, doing, _ in reports if doing.startswith("Downloading")}) == 4
    assert {thread for *_, thread in reports} == {get_ident()}


@needs_the_extra
def test_a_wrong_folder_and_a_damaged_model_are_named(tmp_path):
    with pytest.raises(tl.InputError, match="not a model's folder"):
        tl.text_graph(PETS, features="embeddings", model=tmp_path)
    for name in ("tokenizer.json", "model.onnx"):
        (tmp_path / name).write_text("damaged")
    with pytest.raises(tl.InputError, match="could not be loaded"):
        tl.text_graph(PETS, features="embeddings", model=str(tmp_path))
