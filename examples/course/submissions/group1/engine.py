"""Plays any empty cell."""

import random
from typing import Any


def choose_move(position: Any) -> Any:
    return random.choice(position.empty_cells)
