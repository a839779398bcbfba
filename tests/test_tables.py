import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordkind import WordkindError
from wordkind.sources.rows import Row, read_tables

ROWS = [["NA", "1"], ['"', "2"], ["-ing", "3"], [",", "4"], ['"so"', "5"], ["word", "6"]]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def delimited(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def cells(path):
    (sheet,) = read_tables(str(path), {"word"}, {"class"})
    assert sheet.header == ["word", "class"]
    return [row.cells for row in sheet.rows]


@pytest.mark.parametrize("top", [[], [["Lexicon"], [], ["Checked, in part", ""], ["", ""]]])
@pytest.mark.parametrize("separator", "\t,;")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_separators_quotes_and_titles(write, top, separator, quoting):
    rows = [*top, ["Word", " Class"], *ROWS[:2], [], ["Word", " Class"], *ROWS[2:]]
    assert cells(write("a.csv", delimited(rows, delimiter=separator, quoting=quoting))) == ROWS


@pytest.mark.parametrize("rows", [ROWS, ROWS[2:], [['"a', "1"], ['b"', "2"]], [['"', "1"]] * 2])
def test_a_file_that_never_quotes(write, rows):
    assert (
        cells(write("lexicon.tsv", "\n".join(map("\t".join, [["word", "class"], *rows])))) == rows
    )


def test_lines_are_counted_past_a_declared_separator_and_broken_cells(write):
    (sheet,) = read_tables(str(write("a.csv", 'sep=|\na|"b\nc"\n\n"d" e|f\n')))
    assert sheet.rows == [Row(2, ["a", "b\nc"]), Row(5, ["d e", "f"])]


def test_an_open_quotation_mark_swallows_nothing(write):
    with pytest.raises(WordkindError, match="line 2, opens a quotation mark"):
        read_tables(str(write("a.csv", 'a,b\n"c,d\ne,f\n')))


def test_workbooks(write):
    rows = [["Title"], [], ["word", "class"], *ROWS, [1984, 2.0], [True, 0.5]]
    path = write("a.XLSX", workbook(Notes=[["a note"]], Empty=[], Words=rows))
    notes, words = read_tables(str(path), {"word"}, {"class"})
    assert (notes.header, notes.rows) == ([], [Row(1, ["a note"])])
    assert words.name.endswith("a.XLSX/Words")
    assert words.rows == [
        Row(*row) for row in enumerate([*ROWS, ["1984", "2"], ["true", "0.5"]], 4)
    ]
    with pytest.raises(WordkindError, match="damaged"):
        read_tables(str(write("b.xlsx", path.read_bytes()[:-99])))


@given(
    st.lists(st.lists(st.text('ab",; \n', min_size=1), min_size=2, max_size=2), max_size=5),
    st.sampled_from("\t,;"),
)
def test_what_the_csv_module_writes_reads_back(tmp_path_factory, rows, separator):
    rows = [[f"x{cell}x" for cell in row] for row in rows]
    path = tmp_path_factory.mktemp("table") / "a.csv"
    path.write_text(delimited([["word", "class"], *rows], delimiter=separator), newline="")
    assert cells(path) == rows
