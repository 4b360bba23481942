"""Find the table among the rows: its header, its body, and what is neither."""

import re
from collections import Counter
from itertools import islice
from statistics import multimode

from reference.data.numerals import MISSING, is_numeric
from reference.data.records import SAMPLE, Row, listed, quoted
from reference.data.summaries import LIKELY, POSSIBLE, SURE, is_called
from reference.errors import DomainError, ShapeError

NOTE = re.compile(
    r"[#*†]+ |```|(?:sources?|notes?|注|备注|(?:数据|资料)?来源)\s*[:：]",
    re.IGNORECASE,
)
SENTENCE = re.compile(r"\s\S+\s|[.。]$")
WORD = re.compile(r"[^\W\d_]")


def find_table(
    rows: list[Row], header_line: int | None, levels: set[str]
) -> tuple[Row, list[Row], list[str]]:
    """Return the header, the body, and notes on what is left out."""
    if not rows:
        raise ShapeError("the file is empty")
    sample = rows[:SAMPLE]
    spans = [row.span for row in sample if row.numbers]
    width = max(multimode(spans), default=0)
    numeric = 4 * len(spans) >= sum(row.span >= width for row in sample)
    if not numeric:
        width = max(multimode(row.span for row in sample))
    if header_line == 0:
        header = Row(0, tuple(f"x{j + 1}" for j in range(width)))
    elif header_line is not None:
        header = min(rows, key=lambda row: abs(row.line - header_line))
        if header.line != header_line:
            raise DomainError(f"--header-line {header_line} is an empty line")
    elif numeric:
        header = _names_above_numbers(sample, width)
    else:
        header = next(r for r in rows if r.span + r.opens_with_quote >= width)
    above = [row for row in rows if row.line < header.line]
    body = [row for row in rows if row.line > header.line]
    end = _end_of_data(body, width, numeric, levels)
    body, below = body[:end], body[end:]
    if not body:
        raise ShapeError(f"there is no data below line {header.line}")
    n = len(header.cells)
    if all(r.opens_with_quote and r.span == n + 1 for r in body):
        header = Row(header.line, ("", *header.cells))  # R's row names
    _check_shape(header, body, width)
    _check_labels(header, body, levels)
    return header, body, _left_out(above, "above") + _left_out(below, "below")


def _names_above_numbers(rows: list[Row], width: int) -> Row:
    """Choose the last of the rows with the most names above the data."""
    data = (r for r in rows if r.span >= width and r.numbers)
    first = next(r for r in data if not _is_row_of_years(r, rows))
    before = reversed(rows[: rows.index(first)])
    header = max(before, key=_count_names, default=first)
    if header is first or not header.could_be_names:
        raise DomainError(
            f"line {header.line} holds numbers, and no row of names is above "
            "it. Give the line of the names as --header-line, or "
            "--header-line 0 to call the columns x1, x2, …"
        )
    return header


def _count_names(row: Row) -> tuple[int, int]:
    words = {c.lower() for c in row.cells if WORD.search(c)} - MISSING
    return len(words) + row.could_be_names * len(row.numbers), len(words)


def _is_row_of_years(row: Row, rows: list[Row]) -> bool:
    """Say whether it holds years, where the rows below hold other numbers."""
    below = (r for r in rows if r.line > row.line and r.span >= row.span)
    others = [*islice((not r.could_be_names for r in below if r.numbers), 5)]
    return row.could_be_names and any(others) and all(others)


def _end_of_data(
    body: list[Row], width: int, numeric: bool, levels: set[str]
) -> int:
    """Count the rows that come before any summaries and notes."""
    end = len(body)
    for row in reversed(body):
        summary = numeric and is_called(POSSIBLE, row.filled[0])
        full = row.numbers if numeric else len(row.filled) >= width
        if full and not (summary or (numeric and _is_note(row, width))):
            break
        end -= 1
    labels = levels | {row.filled[0] for row in body[:end]}
    for i, row in enumerate(body[end:], start=end):
        label, apart = row.filled[0], i and row.line > body[i - 1].line + 1
        remark = len(row.filled) == 1 and SENTENCE.search(label)
        summary = is_called(LIKELY, label) and label not in labels
        narrow = len(row.filled) < width
        if summary or _is_note(row, width) or (narrow and (apart or remark)):
            return i
    return len(body)


def _is_note(row: Row, width: int) -> bool:
    """Recognise `Source: …`, `# …` and `* …`, unless they label data."""
    narrow = len(row.filled) < width or not row.numbers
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


def _check_labels(header: Row, body: list[Row], levels: set[str]) -> None:
    """Refuse a row whose label, or lack of one, sets it apart."""
    labels = Counter(row.filled[0] for row in body)
    doubted = {label for label in labels if is_called(SURE, label)}
    ends = body[0].filled[0], body[-1].filled[0]
    doubted |= {e for e in ends if labels[e] == 1 and is_called(POSSIBLE, e)}
    doubted -= levels
    firsts = [row.cells[0] for row in body[1:-1]]
    named = len(firsts) > 2 and all(firsts) and not is_numeric(firsts[:SAMPLE])
    years = len(body[0].numbers) > 1 and _is_row_of_years(body[0], body[:9])
    for row in body:
        if row.cells == header.cells or (years and row is body[0]):
            fault = "looks like a second header"
        elif row.filled[0] in doubted and row.numbers:
            fault = f"looks like a summary, {quoted(row.filled[0])}"
        elif named and not row.cells[0]:
            fault = "lacks the label that the other rows have"
        else:
            continue
        raise DomainError(
            f"line {row.line} {fault}; delete it, or move or rename it if it "
            "is an observation"
        )


def _left_out(rows: list[Row], where: str) -> list[str]:
    if not rows:
        return []
    first, last = rows[0].line, rows[-1].line
    lines = f"line {first}" if first == last else f"lines {first} to {last}"
    starts = listed([row.filled[0] for row in rows], 8)
    return [f"Left out {lines}, {where} the table: {starts}."]
