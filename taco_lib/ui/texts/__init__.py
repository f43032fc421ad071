"""The parts of the Texts page."""
