"""Size limits, each checked before the memory is spent."""

MAX_FILE_BYTES = 200_000_000
MAX_VERTICES = 200_000
MAX_LOADED_EDGES = 5_000_000
MAX_CLASSES = 500
MAX_TRACE_BYTES = 3_000_000_000
