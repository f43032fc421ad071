"""Bytes to tables, graphs and projects, and back."""

from taco_lib.files.graphs import LoadedGraph, read_graph
from taco_lib.files.labels import clean_labels
from taco_lib.files.messages import Question
from taco_lib.files.seeds import read_seeds
from taco_lib.files.source import File
from taco_lib.files.table import Table
from taco_lib.files.tables import read_table
from taco_lib.files.texts import LoadedTexts, texts_from
from taco_lib.files.writing import csv_bytes, to_csv, to_xlsx, write_atomically, write_table

__all__ = [
    "File",
    "LoadedGraph",
    "LoadedTexts",
    "Question",
    "Table",
    "clean_labels",
    "csv_bytes",
    "read_graph",
    "read_seeds",
    "read_table",
    "texts_from",
    "to_csv",
    "to_xlsx",
    "write_atomically",
    "write_table",
]
