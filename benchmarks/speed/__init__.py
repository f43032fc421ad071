"""Speed and memory, each piece of work beside its peer: `python -m benchmarks.speed DATA_FOLDER`."""
