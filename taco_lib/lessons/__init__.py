"""Lessons: their file, their markup, a reader's place in them, and the draft of a new one."""
