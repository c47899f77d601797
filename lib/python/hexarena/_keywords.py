"""Keywords as the tools' options, and the tools' messages in terms of keywords."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from .errors import Error, UsageError, warn

Keywords = dict[str, bool | list[str]]


def plain(value: Any) -> Any:
    """Python's own value for one of NumPy's, and a text for a date or a path."""
    if isinstance(value, (os.PathLike, bytes)):
        return os.fsdecode(value)
    value = value.tolist() if hasattr(value, "tolist") else value
    return value.isoformat().partition("T")[0] if hasattr(value, "isoformat") else value


def _text(keyword: str, value: Any) -> str:
    value = plain(value)
    if not isinstance(value, (str, int, float)) or isinstance(value, bool) or "\0" in str(value):
        raise UsageError(f"`{keyword}` cannot take {value!r:.60}")
    return str(value)


def _is_list(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes))


def _joined(keyword: str, value: Any, separator: str) -> str:
    parts = value if _is_list(value) else [value]
    return separator.join(_text(keyword, part) for part in parts)


def _texts(keyword: str, value: Any) -> list[str]:
    """One text for each time that the option would be given."""
    if isinstance(value, Mapping):
        equals = " = " if keyword == "alias" else "="
        return [_text(keyword, key) + equals + _joined(keyword, item, ":")
                for key, item in value.items()]
    if keyword in ("board", "moves"):
        return [_joined(keyword, value, "x" if keyword == "board" else " ")]
    values = list(value) if _is_list(value) else [value]
    if keyword == "position":
        texts = [_joined(keyword, position, " ") for position in values]
        is_one = all(isinstance(item, str) and re.fullmatch(r"\w+", item) for item in values)
        return [" ".join(texts)] if is_one else texts
    if not values and keyword in ("player", "event", "result"):
        raise UsageError(f"`{keyword}` is empty, so no game could be selected")
    return [_text(keyword, item) for item in values]


def as_options(keywords: Mapping[str, Any]) -> Keywords:
    """Leaves out those that are None."""
    options: Keywords = {}
    for keyword, value in keywords.items():
        value = plain(value)
        if keyword == "anchors" or (keyword == "aliases" and isinstance(value, Mapping)):
            keyword = {"anchors": "anchor", "aliases": "alias"}[keyword]
        if isinstance(value, bool):
            options[keyword] = value
        elif value is not None:
            earlier = options.get(keyword)
            options[keyword] = (earlier if isinstance(earlier, list) else []) \
                + _texts(keyword, value)
    return options


def reworded(message: str) -> str:
    def keyword(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        name = match[1].replace("-", "_")
        return f"`{name}=True`" if name in ("force", "split", "all_findings") else f"`{name}`"

    return re.sub(r'"[^"\n]*"|(?<![^\s(])--([a-z][a-z0-9-]*)', keyword, message)


def warn_of(remarks: str) -> None:
    for remark in remarks.split("\n"):
        if remark:
            warn(reworded(remark))


@contextmanager
def errors_reworded() -> Iterator[None]:
    try:
        yield
    except Error as error:
        error.args = (reworded(str(error)),)
        raise
