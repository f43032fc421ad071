"""From a few given labels to an answer for every row, with what an analyst needs in order to trust it."""

from taco_lib.labelling.result import Labelling, label
from taco_lib.labelling.suggest import label_next

__all__ = ["Labelling", "label", "label_next"]
