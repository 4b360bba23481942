"""Find the table among the rows: its header, its body, and what is neither."""

import re
from collections import Counter
from statistics import multimode
from typing import NamedTuple

from reference.data.numerals import MISSING
from reference.data.records import SAMPLE, Row, quoted
from reference.errors import DomainError, ShapeError

SUMS = r"(?:grand |sub-?)?totals?|sum|summe|gesamt|合计|总计|小计|合計|總計"
TOTAL = re.compile(rf"(?:{SUMS})\s*[:：]?", re.IGNORECASE)
MENTIONS_TOTAL = re.compile(rf"\b(?:{SUMS})\b", re.IGNORECASE)
SUMMARY = re.compile(
    rf"(?:{SUMS}|mean|average|平均值?)\s*(?:[:：]|\(.*\))?", re.IGNORECASE
)
NOTE = re.compile(
    r"[#*†]+ |```|(?:sources?|notes?|注|备注|(?:数据|资料)?来源)\s*[:：]",
    re.IGNORECASE,
)
WORD = re.compile(r"[^\W\d_]")


class Layout(NamedTuple):
    """A table, and a sentence about each run of rows that was left out."""

    header: Row
    body: list[Row]
    notes: list[str]


def find_table(rows: list[Row], header_line: int | None) -> Layout:
    """Separate the table from any title above it and any notes below."""
    if not any(row.has_number for row in rows[:SAMPLE]):
        raise ShapeError(
            "found no rows of numbers; the file needs a header, and data "
            "below it. If it has them, give its --separator"
        )
    width = max(multimode(r.span for r in rows[:SAMPLE] if r.has_number))
    if header_line == 0:
        header = Row(0, tuple(f"x{j + 1}" for j in range(width)))
    else:
        header = _header(rows, width, header_line)
    above = [row for row in rows if row.line < header.line]
    body = [row for row in rows if row.line > header.line]
    end = _end_of_data(body, width)
    body, below = body[:end], body[end:]
    if not body:
        raise ShapeError(f"there is no data below line {header.line}")
    _check_shape(header, body, width)
    _refuse_inner_totals(body)
    notes = [*_left_out(above, "above"), *_left_out(below, "below")]
    return Layout(header, body, notes)


def _header(rows: list[Row], width: int, line: int | None) -> Row:
    """Choose the last of the rows with the most names above the numbers."""
    if line is not None:
        for row in rows:
            if row.line == line:
                return row
        raise DomainError(f"--header-line is {line}, but that line is empty")
    first = next(r for r in rows if r.span >= width and r.has_number)
    before = reversed(rows[: rows.index(first)])
    header = max(before, key=_count_names, default=first)
    if header.has_number:
        raise DomainError(
            f"line {header.line} holds numbers, and no row of names is above "
            "it. Give the line of the names as --header-line, or "
            "--header-line 0 to call the columns x1, x2, …"
        )
    return header


def _count_names(row: Row) -> int:
    words = {cell.lower() for cell in row.cells if WORD.search(cell)}
    return len(words - MISSING)


def _end_of_data(body: list[Row], width: int) -> int:
    """Count the rows that come before any totals and notes."""
    end = len(body)
    while end and (
        not body[end - 1].has_number
        or _is_note(body[end - 1], width)
        or SUMMARY.fullmatch(body[end - 1].filled[0])
    ):
        end -= 1
    labels = {row.filled[0] for row in body[:end]}
    for i, row in enumerate(body[end:], start=end):
        label, apart = row.filled[0], i and row.line > body[i - 1].line + 1
        remark = len(row.filled) == 1 and _is_sentence(label)
        summary = SUMMARY.fullmatch(label) and label not in labels
        narrow = len(row.filled) < width
        if summary or _is_note(row, width) or (narrow and (apart or remark)):
            return i
    return len(body)


def _is_sentence(cell: str) -> bool:
    return len(cell.split()) > 2 or cell.endswith((".", "。"))


def _is_note(row: Row, width: int) -> bool:
    """Recognise `Source: …`, `# …` and `* …`, unless they label data."""
    narrow = len(row.filled) < width or not row.has_number
    return narrow and NOTE.match(row.filled[0]) is not None


def _check_shape(header: Row, body: list[Row], width: int) -> None:
    """Refuse a row whose cells may have slid into the wrong columns."""
    n, named = len(header.cells), header.span
    lengths = Counter(len(row.cells) for row in body)
    usual = max(n, lengths.most_common(1)[0][0])
    # Under a last column with gaps, even an empty extra cell is a sign.
    gaps = any(not any(row.cells[named - 1 :]) for row in body)
    for row in body:
        count = len(row.cells)
        if count < min(width, named):
            advice = "fill in what is missing, or delete the line"
        elif count > n and (
            row.span > named or (gaps and count > usual and row.span == named)
        ):
            advice = (
                "name every column, quote any cell that holds the separator, "
                "or give --header-line"
            )
        else:
            continue
        raise ShapeError(
            f"line {row.line}, column {min(count, n) + 1}: the row has "
            f"{count} cell{'s' * (count > 1)}, but the header"
            f"{f' on line {header.line}' if header.line else ''} has {n}; "
            f"{advice}"
        )


def _refuse_inner_totals(body: list[Row]) -> None:
    for line, cells in body:
        if TOTAL.fullmatch(label := next(filter(None, cells))):
            raise DomainError(
                f"line {line}, column {cells.index(label) + 1}: "
                f"{quoted(label)} looks like a total among the data; delete "
                "the row, or rename it if it is an observation"
            )


def _left_out(rows: list[Row], where: str) -> list[str]:
    if not rows:
        return []
    first, last = rows[0].line, rows[-1].line
    lines = f"line {first}" if first == last else f"lines {first} to {last}"
    start = quoted(rows[0].filled[0])
    return [f"Left out {lines}, {where} the table: {start}."]
