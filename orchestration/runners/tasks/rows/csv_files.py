"""Reading a CSV file.

Arrow reads each block in which every line is one whole row. Any other block goes through Python's
reader, which is slower, but strict, and knows the line that it is at.
"""

import codecs
import csv
import gzip
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, dropwhile, islice

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from orchestration.runners.tasks.program import Keys, Refusal
from orchestration.runners.tasks.rows.headers import HEAD_ROWS, Record, find_header
from orchestration.runners.tasks.rows.model import NULL, Array, Batch, Cells, Column, texts

_BLOCK_CHARACTERS = 1 << 20
_MAX_LINE = 16 << 20
_DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "pipes"}
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
# Stands for bytes that are not of the encoding, until it is known which line they are in.
_UNDECODED = "\udcff"

csv.field_size_limit(_MAX_LINE)
codecs.register_error("mark", lambda error: (_UNDECODED, error.end))


class CsvFile:
    def __init__(self, local: str, keys: Keys) -> None:
        self._name, self._keys = repr(keys["path"]), keys
        self._encoding = keys["encoding"] or "UTF-8"
        opened = gzip.open if keys["path"].lower().endswith(".gz") else open
        self._file = opened(local, "rt", encoding=self._encoding, errors="mark")
        # How many lines have been read.
        self._line = 0
        head = list(islice(self._lines(), HEAD_ROWS + (keys["header_row"] or 0)))
        head[:1] = [line.removeprefix("\ufeff") for line in head[:1]]
        if hint := _EXCEL_HINT.fullmatch(head[0] if head else ""):
            head[0] = "\n"
        self._delimiter = keys["delimiter"] or (hint and hint[1]) or self._likely_delimiter(head)
        records = _records(head, self._delimiter)
        self._header = find_header(records, keys["header_row"], "line", self._name)
        self._line = self._header.last_line
        self._unread = "".join(head[self._line :])

        self.columns = [Column(name) for name in self._header.names.values()]
        self.usual_decimal = "." if self._delimiter == "," else None
        parted = _DELIMITERS.get(self._delimiter, repr(self._delimiter))
        self.description = f"{keys['path']}: CSV with {parted}, {self._header.description}."

    def _likely_delimiter(self, head: list[str]) -> str:
        """The one that gives most rows the same width."""
        # A file of one column has none, and any will do.
        scores = {",": (0.4, 1)}
        for delimiter in _DELIMITERS:
            records = [
                each
                for each in _records(head, delimiter)
                if each.filled and each.first_line >= (self._keys["header_row"] or 0)
            ]
            below_title = [*dropwhile(lambda each: len(each.cells) == 1, records)]
            widths = Counter(
                len(each.cells) for each in (below_title if below_title[1:] else records)
            )
            width, count = max(widths.items(), key=lambda item: item[::-1], default=(1, 0))
            if width > 1:
                scores[delimiter] = (count / widths.total(), width)
        return max(scores, key=scores.__getitem__)

    def _lines(self) -> Iterator[str]:
        while line := self._file.readline(_MAX_LINE):
            self._require_text(line, self._line)
            self._line += 1
            yield line

    def _require_text(self, text: str, lines_before: int) -> None:
        for mark in (_UNDECODED, "\0"):
            if (at := text.find(mark)) >= 0:
                line = lines_before + text.count("\n", 0, at) + 1
                raise Refusal(
                    f"Line {line:,} of {self._name} is not {self._encoding} text. Name the file's "
                    "'encoding', such as windows-1252, gb18030 or utf-16."
                )
        if len(text) >= _MAX_LINE:
            raise Refusal(f"A line of {self._name} after line {lines_before:,} is over 16 MB.")

    def batches(self) -> Iterator[Batch]:
        while block := self._unread + self._file.read(_BLOCK_CHARACTERS):
            self._unread = ""
            if not block.endswith("\n"):
                block += self._file.readline(_MAX_LINE)
            self._require_text(block, self._line)
            before, count = self._line, block.count("\n") + (not block.endswith("\n"))
            self._line += count
            lines: Sequence[int] = range(before + 1, self._line + 1)
            arrays = self._plain_rows(block, count)
            if arrays is None:
                arrays, lines = self._any_rows(block, before, count)
            if batch := self._batch(arrays, lines):
                yield batch

    def _plain_rows(self, block: str, count: int) -> list[Array] | None:
        if '"' in block:
            inner = f'[^"\\n\\x{ord(self._delimiter):02x}]'
            last = block[block.rfind("\n", 0, -1) + 1 :]
            stray = pc.match_substring_regex(block, f'{inner}"{inner}').as_py()
            if stray or last.count('"') % 2:
                return None
        names = [str(n) for n in range(self._header.width)]
        data = block.encode()
        try:
            table = pyarrow.csv.read_csv(
                pa.BufferReader(data),
                pyarrow.csv.ReadOptions(
                    use_threads=False, block_size=len(data) + 1, column_names=names
                ),
                pyarrow.csv.ParseOptions(delimiter=self._delimiter, ignore_empty_lines=False),
                pyarrow.csv.ConvertOptions(
                    check_utf8=False, column_types=dict.fromkeys(names, pa.string())
                ),
            )
        except pa.ArrowInvalid:
            return None
        return [each.combine_chunks() for each in table.columns] if len(table) == count else None

    def _any_rows(self, block: str, before: int, count: int) -> tuple[list[Array], list[int]]:
        """It reads on past the block, to the end of the row that the block ends in."""
        reader = csv.reader(
            chain(io.StringIO(block), self._lines()),
            delimiter=self._delimiter,
            skipinitialspace=self._delimiter != " " and self._keys["trim"],
            strict=True,
        )
        width, needed = self._header.width, max(self._header.names) + 1
        rows, lines = [], []
        while reader.line_num < count:
            line = before + reader.line_num + 1
            try:
                row = next(reader)
            except csv.Error as error:
                cause = "has a quote in a quoted cell that is not doubled"
                if "expected after" not in str(error):
                    cause = "opens a quote that is never closed. The file may be half written"
                raise Refusal(f"Line {line:,} of {self._name} {cause}.") from None
            if len(row) != width:
                if not "".join(row).strip(" \t\x1a"):
                    continue
                if len(row) < needed or "".join(row[width:]).strip():
                    raise self._ragged(line, len(row))
                row = (row + [""] * width)[:width]
            rows.append(row)
            lines.append(line)
        return [texts([row[n] for row in rows]) for n in range(width)], lines

    def _ragged(self, line: int, count: int) -> Refusal:
        width = len(self._header.names)
        cause = "The file may be half written, or end in a note."
        if count > width:
            cause = f"A cell that holds {self._delimiter!r} needs quotes."
        cells = "1 cell" if count == 1 else f"{count} cells"
        return Refusal(
            f"Line {line:,} of {self._name} has {cells}, not {width} "
            f"({self._header.description}). {cause}"
        )

    def _batch(self, arrays: list[Array], lines: Sequence[int]) -> Batch | None:
        trimmed = [pc.utf8_trim_whitespace(array) for array in arrays]
        filled = [pc.not_equal(array, "") for array in trimmed]
        for n in range(len(arrays)):
            if n not in self._header.names and (at := pc.index(filled[n], True).as_py()) >= 0:
                raise Refusal(
                    f"Line {lines[at]:,} of {self._name} has a value in column {n + 1}, "
                    "which has no name in the header."
                )
        columns = []
        for n in self._header.names:
            array = trimmed[n] if self._keys["trim"] else arrays[n]
            keeps = filled[n] if self._keys["trim"] else pc.not_equal(array, "")
            columns.append(array if keeps.false_count == 0 else pc.if_else(keeps, array, NULL))
        any_filled = filled[0]
        for each in filled[1:]:
            any_filled = pc.or_(any_filled, each)
        if any_filled.true_count == 0:
            return None
        if any_filled.false_count:
            columns = [array.filter(any_filled) for array in columns]
            lines = [lines[n] for n in pc.indices_nonzero(any_filled).to_pylist()]
        cells = [Cells(loose=array) for array in columns]
        return Batch(cells, lambda index: f"Line {lines[index]:,} of {self._name}")

    def close(self) -> None:
        self._file.close()


def _records(lines: list[str], delimiter: str) -> list[Record]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != " ")
    records: list[Record] = []
    for cells in reader:
        records.append(Record(records[-1].last_line + 1 if records else 1, reader.line_num, cells))
    return records
