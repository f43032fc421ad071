"""Changing a project's settings from a widget. The methods and their parameters are set in the player."""

from typing import Any

from taco_lib.session.workspace import Workspace
from taco_lib.ui.session import edit


def configure(workspace: Workspace, **settings: Any) -> None:
    edit(workspace, "configure", settings)
