"""The exchange with the referee, whose end is hosted_agent.cpp."""

from __future__ import annotations

import importlib
import json
import os
import sys
import traceback
from pathlib import Path
from typing import Any, BinaryIO

from .seat import Seat, Turn, Unfit
from .seeding import seed_generators


class Host:
    """Carries out requests. The first is always `load`."""

    seat: Seat

    def answer(self, request: dict[str, Any]) -> str:
        asked = request["ask"]
        if asked == "load":
            sys.argv = request["arguments"]
            seed_generators(request["seed"])
            file = Path(os.path.abspath(sys.argv[0]))
            if not file.is_file():
                raise Unfit(f"has no file {sys.argv[0]}")
            protocol = importlib.import_module("hexarena_host." + request["protocol"])
            self.seat = protocol.load(file, request["entry"])
            return self.seat.name
        if asked == "sit":
            self.seat.sit(request["colour"], request["size"])
        elif asked == "change sides":
            self.seat.change_sides(request["colour"])
        elif asked == "move":
            return self.seat.move(
                Turn(
                    request["colour"],
                    request["board"],
                    request["moves"].split(),
                    request["can_swap"],
                    request["seconds"],
                    request["has_clock"],
                )
            )
        return ""


def print_agents_traceback(error: BaseException) -> None:
    """Leaves out our own frames, which would only distract the agent's author."""
    report = traceback.TracebackException.from_exception(error)
    ours = ("hexarena_host/", "<frozen importlib", os.path.dirname(importlib.__file__))
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
    os.write(2, "".join(report.format()).encode(errors="replace"))


def serve(requests: BinaryIO, answers: BinaryIO) -> None:
    host = Host()
    for line in requests:
        try:
            answer = "ok " + host.answer(json.loads(line))
        except Unfit as problem:
            answer = f"error {problem}"
        except BaseException as error:  # An agent may also call sys.exit().
            print_agents_traceback(error)
            answer = f"error raised {type(error).__name__}: {error}".rstrip(": ")
        one_line = " ".join(answer.split())[:300]
        answers.write(f"\nhexarena-host {one_line}\n".encode(errors="replace"))
        answers.flush()
    os._exit(0)  # Threads that the agent has left running would keep the interpreter alive.
