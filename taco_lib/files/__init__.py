"""Bytes to tables, graphs and projects, and back."""
