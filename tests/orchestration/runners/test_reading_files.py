"""Files as partners send them, read as a copy node's process reads them."""

import gzip
from datetime import date, datetime
from types import SimpleNamespace

import openpyxl
import pytest

from orchestration.runners.tasks.program import Refusal
from orchestration.runners.tasks.rows import csv_files
from orchestration.runners.tasks.rows.excel_files import ExcelFile
from orchestration.runners.tasks.rows.mapping import Mapping
from orchestration.runners.tasks.rows.model import as_rows
from orchestration.spec.copying import Source, Target

TYPES = {"amount": "decimal", "day": "date"}
CLEAN = "zip,name,amount,day\n00123,Zoë,1234.5,2026-03-01\n04567,Li,-0.25,2026-03-14\n"
ROWS = [("00123", "Zoë", "1234.5", "2026-03-01"), ("04567", "Li", "-0.25", "2026-03-14")]


@pytest.fixture
def read(tmp_path):
    def read(content, types=TYPES, path="a.csv", **options):
        file = tmp_path / path
        if content is not None:
            file.write_bytes(content.encode() if isinstance(content, str) else content)
        keys = Source(path=path, **options).model_dump()
        source = (ExcelFile if path.endswith("xlsx") else csv_files.CsvFile)(str(file), keys)
        target = SimpleNamespace(existing=None, new_column=lambda column: column)
        request = {"source": keys, "timezone": "Europe/Berlin"}
        mapping = Mapping(source, Target(types=types).model_dump(), target, request)
        return [row for _, arrays in mapping.batches() for row in as_rows(arrays)]

    return read


GERMAN = "zip;name;amount;day\n00123;Zoë;1.234,5;01.03.2026\n04567;Li;-0,25;14.03.2026\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.rstrip(),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " | "),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("01\n", "01,,\n"),
        CLEAN.replace("\n", "\n\n,,,\n  \n"),
        "".join(f",{line}\n" for line in CLEAN.splitlines()),
        "".join('"' + line.replace(",", '", "') + '"\n' for line in CLEAN.splitlines()),
        "Orders, March\n\n" + CLEAN,
        GERMAN,
        "sep=;\n" + GERMAN,
        "Report\nSouth, Ltd\nMarch\nIn euros\n" + GERMAN,
        "Bestellungen;;;\nStand:;01.03.2026;;\n;;;\n" + GERMAN,
        GERMAN.replace("1.234", "1\u202f234").replace("-0", "\u22120"),
        CLEAN.replace("1234.5", '"1,234.5"').replace("-0.25", "(0.25)"),
        GERMAN.replace("-0,25", "0,25-"),
        CLEAN.replace("2026-03-01", "3/1/2026").replace("2026-03-14", "3/14/2026"),
        CLEAN.replace("2026-03-01", "1/3/2026").replace("2026-03-14", "14/3/2026"),
        CLEAN.replace("2026-03-01", "1-Mar-26").replace("2026-03-14", '"March 14th, 2026"'),
        CLEAN.replace("2026-03-01", "20260301").replace("2026-03-14", "2026年3月14日"),
        CLEAN.replace("2026-03-01", "2026/3/1 0:00").replace("-14", "-14T00:00:00"),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_rows(read, content):
    assert read(content) == ROWS


def test_a_named_encoding_and_gzip(read):
    for encoding in ("windows-1252", "utf-16", "gb18030"):
        assert read(CLEAN.encode(encoding), encoding=encoding) == ROWS
    assert read(gzip.compress(CLEAN.encode()), path="a.csv.gz") == ROWS


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (CLEAN.encode("windows-1252"), "Line 2 of 'a.csv' is not UTF-8 text. Name the file's"),
        (CLEAN.encode("utf-16"), "Line 1 of 'a.csv' is not UTF-8"),
        ("", "'a.csv' is empty"),
        (CLEAN[:-15], "Line 3 of 'a.csv' has 3 cells, not 4 .* half written"),
        (CLEAN + '1,a,2,"2026-03', "Line 4 .* opens a quote that is never closed"),
        (CLEAN + '1,"a "b" c",2,2026-03-01', "Line 4 .* not doubled"),
        (CLEAN + "1,Li, Wei,2,2026-03-01\n", "Line 4 .* has 5 cells, not 4 .* needs quotes"),
        (CLEAN + "\n\n1,a,n/a,\n", "Line 6 of 'a.csv', column 'amount': 'n/a' is not a number"),
        (CLEAN + '1,"a\nb",1,\n2,c,1,soon\n', "Line 6 .* 'soon' is not a date"),
        (CLEAN + '1,a,"1,5",\n', "Line 4 .* '1,5' is not a number with a decimal point"),
        (CLEAN + "1,a,NaN,\n", "'NaN' is not a number"),
        (CLEAN + "1,a,1,2026-02-30\n", "'2026-02-30' is not a date"),
        (CLEAN + "1,a,1,2026-03-01 10:00\n", "has a time of day"),
        (CLEAN + "1,a,1,01/02/2026\n", "day or the month first. Set 'date_order'"),
        (CLEAN + "1,a,1,01/02/26\n", "which part is the year"),
        ("amount;day\n1.234;\n", "Line 2 .* decimal mark or a thousands mark. Set 'decimal'"),
        (CLEAN.partition("\n")[2], "Line 1 of 'a.csv' looks like data"),
        ("amount,day\n1,\n2,a,b,c,d\n", "Line 3 .* has 5 cells, not 2"),
        ("amount,day,day\n1,,\n", "more than one column 'day'"),
        ("amont,day\n1,\n", "no column 'amount'. Did you mean 'amont'"),
    ],
)
def test_what_cannot_be_read_names_its_line_and_cause(read, content, words):
    with pytest.raises(Refusal, match=words):
        read(content)


def test_options_settle_what_the_file_leaves_open(read):
    content = "amount;day\n1.234;01/02/26\nNA;\n"
    assert read(content, decimal=",", date_order="dmy", nulls="NA")[0] == ("1234", "2026-02-01")
    assert read(content, decimal=".", date_order="mdy", nulls="NA") == [
        ("1.234", "2026-01-02"),
        (None, None),
    ]
    assert read("1,2\n3,4\n", {}, header_row=0) == [("1", "2"), ("3", "4")]
    assert read("x,y\nregion,2025\n eu ,4\n", {}, header_row=2, trim=False) == [(" eu ", "4")]
    assert read("amount\n1,5\n2,5\n", {"amount": "decimal"}, delimiter=";") == [("1.5",), ("2.5",)]


def test_a_file_of_one_column_is_not_parted(read):
    assert read("name\nA\nB; C\nD\nE|F\n", {}) == [("A",), ("B; C",), ("D",), ("E|F",)]


def test_a_column_that_leaves_its_mark_open_follows_the_others(read):
    assert read("a;b\n1.234;0,5\n", {"a": "integer", "b": "float"}) == [("1234", "0.5")]


def test_whole_numbers_truths_and_times(read):
    types = {"n": "integer", "b": "boolean", "at": "timestamp"}
    content = "n,b,at\n007,Yes,2026-07-01T10:00:00Z\n12.0,0,7/13/2026 1:05 PM\n"
    assert read(content, types) == [
        ("7", "1", "2026-07-01 12:00:00"),
        ("12", "0", "2026-07-13 13:05:00"),
    ]
    for cell, words in (("1.5", "not a whole number"), ("1.23E+11", "has lost digits")):
        with pytest.raises(Refusal, match=words):
            read(f"n,b,at\n{cell},,\n", types)


@pytest.mark.parametrize("block", [7, 40, 300])
def test_rows_and_line_numbers_do_not_depend_on_where_a_block_ends(read, monkeypatch, block):
    monkeypatch.setattr(csv_files, "_BLOCK_CHARACTERS", block)
    monkeypatch.setattr(csv_files, "HEAD_ROWS", 3)
    notes = ["plain", 'two\n""lines""\n', "a, b", ""] * 10
    content = "n,note\n" + "".join(f'{n},"{note}"\n' for n, note in enumerate(notes))
    content += '40,5" disk\n'
    wanted = [note.replace('""', '"').strip() or None for note in notes] + ['5" disk']
    assert read(content, {"n": "integer"}) == [(str(n), note) for n, note in enumerate(wanted)]
    with pytest.raises(Refusal, match=r"Line 63 .* 'x' is not a number"):
        read(content + "x,y\n", {"n": "integer"})


def test_a_sheet_with_a_title_and_cells_of_mixed_types(read, tmp_path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Orders")
    for row in (
        ["Orders of March"],
        [],
        [None, "zip", "name", "amount", "day"],
        [None, 123, "Zoë ", 1234.5, datetime(2026, 3, 1)],
        [],
        [None, "04567", "Li", "-0,25", "14.03.2026"],
        [None, "1", "Al", 0.1 + 0.2, date(2026, 3, 2)],
    ):
        sheet.append(row)
    sheet["B4"].number_format = "00000"
    book.save(tmp_path / "a.xlsx")
    assert read(None, path="a.xlsx", sheet="orders") == [*ROWS, ("1", "Al", "0.3", "2026-03-02")]
    with pytest.raises(Refusal, match=r"has no sheet 'March'\. It has Sheet, Orders"):
        read(None, path="a.xlsx", sheet="March")
    with pytest.raises(Refusal, match="is half written"):
        read((tmp_path / "a.xlsx").read_bytes()[:-200], path="a.xlsx")
