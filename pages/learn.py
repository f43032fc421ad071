"""Learn: short lessons."""

from taco_lib.ui.navigation import enter_page

enter_page()
