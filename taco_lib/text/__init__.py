"""Texts, or numeric columns, to features to a neighbour graph."""

from taco_lib.text.diagnosis import (
    Diagnosis,
    Finding,
    class_shares,
    collapse,
    conflicting_duplicates,
    diagnose,
    duplicate_groups,
)
from taco_lib.text.embeddings import DEFAULT_MODEL, embeddings_installed
from taco_lib.text.features import TextFeatures
from taco_lib.text.graphs import FEATURE_KINDS, neighbour_graph, numeric_graph, text_features, text_graph
from taco_lib.text.lookup import nearest_known, nearest_texts, shared_words
from taco_lib.text.numeric import numeric_features

__all__ = [
    "DEFAULT_MODEL",
    "FEATURE_KINDS",
    "Diagnosis",
    "Finding",
    "TextFeatures",
    "class_shares",
    "collapse",
    "conflicting_duplicates",
    "diagnose",
    "duplicate_groups",
    "embeddings_installed",
    "nearest_known",
    "nearest_texts",
    "neighbour_graph",
    "numeric_features",
    "numeric_graph",
    "shared_words",
    "text_features",
    "text_graph",
]
