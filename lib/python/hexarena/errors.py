"""The exceptions and the warning that Hexarena raises."""

import os
import sys
import warnings


class Error(RuntimeError):
    """Any failure. The message names the place and the cause."""


class UsageError(Error, ValueError):
    """An argument or a setting is wrong."""


class FileError(Error, OSError):
    """The system refused to read or write something. `errno` says why."""


class MissingFileError(UsageError, FileError, FileNotFoundError):
    """A file or folder does not exist."""


class Warning(UserWarning):
    """Something that the tools would say on standard error, such as a fault in a record."""


def warn(message: str) -> None:
    """Issues a `Warning` on behalf of the first caller outside this package."""
    package = os.path.dirname(__file__)
    frame, level = sys._getframe(), 1
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == package:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, Warning, level)
