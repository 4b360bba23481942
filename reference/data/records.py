"""From a file to its rows of cells, each with the line where it starts."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from os import PathLike
from typing import NamedTuple

from reference.data.numerals import is_quantity
from reference.errors import DomainError, ShapeError

MOST_BYTES = 50_000_000
MOST_CELLS = 2_500_000
SAMPLE = 200  # rows from which the layout is judged
SEPARATORS = "\t;|,，"  # of two that serve equally well, the first wins
LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
DECLARATION = re.compile(r'"?sep=([^\r\n])"?[,;\t ]*(?=[\r\n])', re.IGNORECASE)


class Row(NamedTuple):
    """The cells of one row, without the spaces around them."""

    line: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return list(filter(None, self.cells))

    @property
    def span(self) -> int:
        """The number of cells, up to the last that is not empty."""
        return max(j for j, cell in enumerate(self.cells, start=1) if cell)

    @property
    def has_number(self) -> bool:
        """Whether any cell is meant as a number."""
        return any(map(is_quantity, self.cells))


def read_text(path: str | PathLike[str], encoding: str) -> str:
    """Return the text of a file that is within the size limit."""
    with open(path, "rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise ShapeError(
            f"the file passes the limit of {MOST_BYTES // 10**6} MB; keep "
            "fewer rows or columns"
        )
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise DomainError(f"--encoding {encoding!r} is unknown") from None
    except UnicodeError:
        raise DomainError(
            f"the file is not {encoding} text; save it as CSV in UTF-8, or "
            "give its --encoding, such as cp1252, gb18030 or utf-16"
        ) from None


def split(text: str, separator: str | None) -> tuple[list[Row], str]:
    """Return the rows that are not empty, and the separator between cells."""
    if "\0" in text:
        raise DomainError(
            "the file holds zero bytes; save it as CSV in UTF-8, or give its "
            "--encoding, such as utf-16"
        )
    if declared := DECLARATION.match(text):
        text, separator = text[declared.end() :], separator or declared[1]
    separator = separator or _likeliest_separator(text)
    if len(separator) != 1 or separator in '"\r\n':
        raise DomainError(
            f"--separator must be one character like ';', not {separator!r}"
        )
    return list(_rows(text, separator)), separator


def quoted(text: str) -> str:
    """Quote a cell for a message: briefly, and with no control characters."""
    return repr(text if len(text) <= 60 else text[:59] + "…")


def _likeliest_separator(text: str) -> str:
    """Choose the separator that leaves the most characters in numbers."""

    def score(separator: str) -> int:
        total = 0
        with suppress(DomainError, ShapeError):
            for _, cells in islice(_rows(text, separator), SAMPLE):
                if len(cells) > 1:
                    total += sum(map(len, filter(is_quantity, cells)))
        return total

    best = max(SEPARATORS, key=score)
    if score(best):
        return best
    return " " if score(" ") else max(",;\t", key=text.count)


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines = (match[0] for match in LINE.finditer(text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line, count = 1, 0
    try:
        for cells in reader:
            if (count := count + max(len(cells), 1)) > MOST_CELLS:
                raise ShapeError(
                    f"the table passes the limit of {MOST_CELLS:,} cells at "
                    f"line {line}; keep fewer rows or columns"
                )
            row = Row(line, tuple(map(str.strip, cells)))
            if reader.line_num > line:
                _refuse_swallowed_rows(row, separator)
            if any(row.cells):
                yield row
            line = reader.line_num + 1
    except csv.Error:
        raise DomainError(
            f"line {line} has a cell that does not end; close its quote"
        ) from None


def _refuse_swallowed_rows(row: Row, separator: str) -> None:
    """Tell a cell of several lines from a stray quote that hides rows."""
    for j, cell in enumerate(row.cells, start=1):
        for line in cell.splitlines():
            parts = [part.strip() for part in line.split(separator)]
            wide = len(parts) >= max(len(row.cells), 2)
            if wide and any(map(is_quantity, parts)):
                raise DomainError(
                    f"line {row.line}, column {j}: a quote opens here and "
                    "takes in the rows below; close it or remove it"
                )
