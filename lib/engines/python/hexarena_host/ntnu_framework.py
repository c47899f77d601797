"""NTNU's two base classes, for entrants who have not handed them in."""

from __future__ import annotations

import logging
import random
from typing import Any, Sequence

from .ntnu_server import Server
from .seat import Cell


class Hooks:
    def handle_get_action(self, state: Sequence[int]) -> Cell:
        return self.get_random_action(state)

    def get_random_action(self, state: Sequence[int]) -> Cell:
        cells = state[1:]
        empty = [index for index, owner in enumerate(cells) if owner == 0]
        size: int = round(len(cells) ** 0.5)
        return divmod(random.choice(empty), size)

    def handle_series_start(self, *_: object, **__: object) -> None:
        """A subclass need not heed it."""

    handle_game_start = handle_series_start


def modules_for(server: Server) -> dict[str, dict[str, Any]]:
    class ActorClient(Hooks):
        class Error(Exception):
            pass

        def __init__(self, *_: object, **settings: object) -> None:
            for name in ("host", "port", "cert", "auth", "echo"):
                setattr(self, name, settings.get(name))
            self.answers = {"qualify": settings.get("qualify")}
            self.logger = logging.getLogger("ActorClient")

        def run(self, mode: str = "qualifiers") -> None:
            server.accept(self)

    class BasicClientActorAbs(Hooks):
        def __init__(self, IP_address: str | None = None, verbose: bool = True) -> None:
            self.IP_address = IP_address
            self.verbose = verbose
            self.series_id = -1

        def connect_to_server(self) -> None:
            server.accept(self)

        def pick_random_free_cell(self, state: Sequence[int], size: int) -> Cell:
            return self.get_random_action(state)

    return {one.__name__: {one.__name__: one} for one in (ActorClient, BasicClientActorAbs)}
