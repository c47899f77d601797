"""The forms of all results: dicts whose keys are attributes, and tables that draw themselves."""

import html
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any


class Row(dict[str, Any]):
    """An object of the tools' JSON. Its keys are also attributes, and pandas takes a list of them.

    An attribute that a subclass declares is None if its key is absent.
    """

    if not TYPE_CHECKING:  # so that a type checker knows only the declared attributes
        def __getattr__(self, name):
            if name in self:
                return self[name]
            if not name.startswith("_") and name in getattr(type(self), "__annotations__", ()):
                return None
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

        def __setattr__(self, name, value):
            if name.startswith("_"):
                super().__setattr__(name, value)
            else:
                self[name] = value

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]


def as_html(text: str, tag: str, style: str = "") -> str:
    """An element that shows the text as it is. The classes keep a notebook from reading `$`."""
    return (f'<{tag} class="tex2jax_ignore mathjax_ignore" style="{style}">'
            f"{html.escape(text)}</{tag}>")


@dataclass(frozen=True, repr=False)
class Table:
    """A table as the tools print it."""

    text: str
    headings: list[str]
    has_figures: list[bool]
    cells: list[list[str]]
    notes: list[str]

    def __repr__(self) -> str:
        return self.text.rstrip("\n")

    def _repr_html_(self) -> str:
        def line(tag: str, cells: list[str]) -> str:
            return "<tr>" + "".join(
                as_html(cell, tag, "text-align: " + ("right" if is_figure else "left"))
                for cell, is_figure in zip(cells, self.has_figures)) + "</tr>\n"

        body = "".join(line("td", cells) for cells in self.cells)
        return (f"<table>\n<thead>{line('th', self.headings)}</thead>\n<tbody>{body}</tbody>\n"
                "</table>\n" + "".join(as_html(note, "p") for note in self.notes))


class Tabled(Row):
    """A result that shows itself as the table that its tool prints."""

    _table: Table

    def __init__(self, json: dict[str, Any], table: Table) -> None:
        super().__init__(json)
        self._table = table

    def rows(self) -> list[dict[str, Any]]:
        """The result as plain dicts, for `pandas.DataFrame`."""
        return [dict(self)]

    def __repr__(self) -> str:
        return repr(self._table)

    def _repr_html_(self) -> str:
        return self._table._repr_html_()


@dataclass(frozen=True, repr=False)
class Diagram:
    """A drawn board: `text` for a terminal, and `svg` for a notebook or a file."""

    text: str
    svg: str

    def __repr__(self) -> str:
        return self.text.rstrip("\n")

    def _repr_svg_(self) -> str:
        return self.svg
