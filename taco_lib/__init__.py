"""TACO Lab: how a few labels spread over a graph. The names below are the public interface."""

from taco_lib.errors import InputError
from taco_lib.graph import Graph
from taco_lib.methods import make_method
from taco_lib.methods.mad import Mad
from taco_lib.methods.taco import Taco
from taco_lib.text import text_graph
from taco_lib.trace import Trace, propagate

__all__ = ["Graph", "InputError", "Mad", "Taco", "Trace", "make_method", "propagate", "text_graph"]
