"""Has a fault: it never looks whether the centre is taken."""

from typing import Any


def choose_move(position: Any) -> Any:
    return position.rows // 2, position.columns // 2
