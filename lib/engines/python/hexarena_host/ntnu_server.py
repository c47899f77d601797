"""Takes the place of NTNU's server. Entrants keep their copies of the course's base class under
any name, and some have edited them, so it is the connection that is replaced and not the file."""

from __future__ import annotations

import errno
import inspect
import socket
import ssl
from typing import Any, Callable, NoReturn

CONNECTING_METHODS = ("run", "connect_to_server")


class Connected(BaseException):
    """Ends the entrant's script where it would have begun to play."""


class Server:
    """Once one exists, Python code in this process can open no connection to a network."""

    def __init__(self) -> None:
        self.client: Any = None  # The first that has connected
        for name in ("connect", "connect_ex"):
            setattr(socket.socket, name, self.only_local(getattr(socket.socket, name)))
        setattr(socket, "getaddrinfo", self.intercept)
        # The base classes read the server's certificate, which many submissions leave out.
        setattr(ssl.SSLContext, "load_verify_locations", lambda *_, **__: None)

    def accept(self, client: Any) -> NoReturn:
        if self.client is None:
            self.client = client
        raise Connected

    def intercept(self, *_: object, **__: object) -> NoReturn:
        frame = inspect.currentframe()
        while frame:
            caller = frame.f_locals.get("self")
            if frame.f_code.co_name in CONNECTING_METHODS and hasattr(caller, "handle_get_action"):
                self.accept(caller)
            frame = frame.f_back
        raise OSError(errno.ENETUNREACH, "an NTNU agent may not use the network")

    def only_local(self, connect: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
        """`multiprocessing` needs sockets that are files."""

        def guarded(link: socket.socket, address: Any) -> Any:
            return connect(link, address) if link.family == socket.AF_UNIX else self.intercept()

        return guarded
