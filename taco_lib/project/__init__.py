"""A project, its edits and its runs, and the ways of making one."""
