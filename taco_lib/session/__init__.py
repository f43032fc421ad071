"""One visitor's open work: histories of projects, uploads and experiments."""
