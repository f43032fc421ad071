"""Metrics, seed sets, and the TACO paper's protocol for comparing methods."""
