"""The clients of NTNU's IT3105. Player 1 joins top and bottom, and either player may start.

The agent is always player 1, since some are written for no other. So as White it sees our board
transposed, in a game that player 2 has started."""

from __future__ import annotations

import contextlib
import os
import sys
from pathlib import Path
from typing import Any

from .course_root import enter_own_folder, folders_up_to
from .loading import find_class, import_file, positional_parameters, provide, run_as_script
from .ntnu_framework import modules_for
from .ntnu_server import Connected, Server
from .seat import Seat, Turn, Unfit, cell_answer

OWN_ID = -200  # As in the course's qualifiers
OPPONENTS_ID = 999
LOGIN_ARGUMENTS = {"auth": "", "token": "", "qualify": False, "IP_address": None, "verbose": False}
USUAL_ENVIRONMENT = {
    # Some draw every move, and would wait for the window to be closed.
    "MPLBACKEND": "Agg",
    "SDL_VIDEODRIVER": "dummy",
    # Some save whole objects, which PyTorch loaded by default until 2.6.
    "TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD": "1",
}


class NtnuSeat(Seat):
    """Plays one game, in which it has chosen all its own stones: many clients keep a board, and
    look only for the opponent's new stone."""

    def __init__(self, client: Any) -> None:
        self.client = client
        self.name = type(client).__name__
        # The older server sends Python's literals, and the newer one JSON.
        self.sequence = tuple if hasattr(client, "connect_to_server") else list

    def sit(self, colour: str, size: int) -> None:
        players = [self.sequence((OWN_ID, 1)), self.sequence((OPPONENTS_ID, 2))]
        self.client.handle_series_start(OWN_ID, 1, players, 1, [size])
        self.client.handle_game_start(1 if colour == "black" else 2)

    def move(self, turn: Turn) -> str:
        size = len(turn.rows)
        is_white = turn.colour == "white"
        cells = [0] * size**2
        for row, column, is_black in turn.stones():
            index = column * size + row if is_white else row * size + column
            cells[index] = 2 if is_black == is_white else 1
        action = self.client.handle_get_action(self.sequence([1, *cells]))
        return cell_answer(action, transposed=is_white)


def construct(maker: Any) -> Any:
    """Calls a class or function that needs nothing but a login."""
    needed = [one.name for one in positional_parameters(maker) if one.default is one.empty]
    unknown = [name for name in needed if name not in LOGIN_ARGUMENTS]
    if unknown:
        raise Unfit(
            f"never connects a client, and {maker.__name__} cannot be made without its "
            f"{', '.join(unknown)}; give the script that makes it"
        )
    return maker(*(LOGIN_ARGUMENTS[name] for name in needed))


def load(file: Path, entry: str) -> Seat:
    """Clients are often put together in the `__main__` block, so that is run, up to the point at
    which it connects."""
    server = Server()
    provide(modules_for(server), in_any_package=True)
    for name, value in USUAL_ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    root = Path.cwd() if Path.cwd() in file.parents else file.parent
    sys.path[:0] = map(str, folders_up_to(root, file))
    enter_own_folder(file, {})
    with contextlib.suppress(Connected):
        module = import_file(file, root) if entry else run_as_script(file, root)
        if server.client is None:
            server.accept(construct(find_class(module, entry, "handle_get_action", "ActorClient")))
    return NtnuSeat(server.client)
