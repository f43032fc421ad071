"""Metrics, seed sets, and the TACO paper's protocol for comparing methods."""

from taco_lib.evaluation.dataset import Dataset
from taco_lib.evaluation.experiment import run_experiment
from taco_lib.evaluation.protocol import Protocol

__all__ = ["Dataset", "Protocol", "run_experiment"]
