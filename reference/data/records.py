"""From a file to its rows of cells, each with the line where it starts."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import compress, islice, tee
from os import PathLike
from statistics import mode
from typing import NamedTuple

from reference.data.numerals import is_quantity
from reference.errors import DomainError, ShapeError

MOST_BYTES = 50_000_000
MOST_CELLS = 2_500_000
SAMPLE = 200  # rows from which the layout is judged
SEPARATORS = "\t;|,，"  # of two that serve equally well, the first wins
YEAR = re.compile(r"(?:1[89]|20)\d\d")
DECLARATION = re.compile(r'"?sep=([^\r\n])"?[,;\t ]*(?=[\r\n])', re.IGNORECASE)
_reader = partial(csv.reader, skipinitialspace=True)


class Row(NamedTuple):
    """The cells of one row, without the spaces around them."""

    line: int
    cells: tuple[str, ...]
    opens_with_quote: bool = False

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return list(filter(None, self.cells))

    @property
    def span(self) -> int:
        """The number of cells, up to the last that is not empty."""
        return max(compress(range(1, len(self.cells) + 1), self.cells))

    @property
    def numbers(self) -> list[str]:
        """The cells that are meant as numbers."""
        return list(filter(is_quantity, self.cells))

    @property
    def could_be_names(self) -> bool:
        """Whether it has no numbers but years."""
        return all(map(YEAR.fullmatch, self.numbers))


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
    separator = separator or _likeliest_separator(text[:1_000_000])
    if len(separator) != 1 or separator in '"\r\n':
        raise DomainError(
            f"--separator must be one character like ';', not {separator!r}"
        )
    return list(_rows(text, separator)), separator


def quoted(text: str) -> str:
    """Quote a cell for a message: briefly, and with no control characters."""
    return repr(text if len(text) <= 60 else text[:59] + "…")


def listed(texts: Sequence[str], most: int = 50) -> str:
    """Quote the first few of some cells."""
    return ", ".join(map(quoted, texts[:most])) + ", …" * (len(texts) > most)


def _likeliest_separator(text: str) -> str:
    """Prefer the most digits under a header, then the most even rows."""

    @cache
    def score(separator: str) -> tuple[int, int, int]:
        rows: list[Row] = []
        with suppress(DomainError, ShapeError):
            rows.extend(islice(_rows(text, separator), SAMPLE))
        rows = [row for row in rows if len(row.cells) > 1]
        widths = [len(row.cells) for row in rows]
        usual = mode(widths or [0])
        digits = sum(len(cell) for row in rows for cell in row.numbers)
        headed = any(r.could_be_names and r.cells[usual - 2 :] for r in rows)
        return headed * digits, widths.count(usual), digits

    best = max(SEPARATORS, key=score)
    _, even_rows, digits = score(best)
    if digits or even_rows > 1:
        return best
    return " " if score(" ")[2] else ","


def _rows(text: str, separator: str) -> Iterator[Row]:
    lines, written = tee(io.StringIO(text, newline=""))
    reader = _reader(lines, delimiter=separator)
    line, count = 1, 0
    try:
        for cells in reader:
            if (count := count + max(len(cells), 1)) > MOST_CELLS:
                raise ShapeError(
                    f"the table passes the limit of {MOST_CELLS:,} cells at "
                    f"line {line}; keep fewer rows or columns"
                )
            source = list(islice(written, reader.line_num + 1 - line))
            row = Row(line, tuple(map(str.strip, cells)), source[0][0] == '"')
            if len(source) > 1:
                _check_quotes(row, source, separator)
            if any(row.cells):
                yield row
            line = reader.line_num + 1
    except csv.Error:
        raise DomainError(
            f"line {line}: a quote opens here and takes in the rows below; "
            "close it or remove it"
        ) from None


def _check_quotes(row: Row, lines: list[str], separator: str) -> None:
    """A row of several lines must be strict CSV, and not several rows."""
    next(_reader(lines, delimiter=separator, strict=True))
    places = {j for j, cell in enumerate(row.cells) if is_quantity(cell)}
    alike = 0
    for line in lines:
        cells = [cell.strip(' "\r\n') for cell in line.split(separator)]
        alike += places <= {j for j, c in enumerate(cells) if is_quantity(c)}
    if places and alike > 1:
        raise csv.Error
