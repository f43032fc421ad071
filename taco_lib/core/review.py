"""The reasons in the `review` column. Labelling writes them, and the readers know our own column by them."""

from taco_lib.core.decision import Status

UNLIKE = "unlike every labelled row"
HANGING = "its whole region hangs on one label"
SMALL_MARGIN = "small margin"
NO_CUT = "the examples do not show where the class ends"
_IN_STORED_FILES = "hardly more like the examples than most rows"
REVIEW_REASONS = frozenset(
    {UNLIKE, HANGING, SMALL_MARGIN, NO_CUT, _IN_STORED_FILES, *(status.reason for status in Status)}
)
