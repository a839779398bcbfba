"""Set cells in a sheet of a workbook. Its XML is edited in place, since a library that loaded and
saved the whole workbook would drop the charts, pictures and cached values that it does not know.
"""

import io
import posixpath
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element
from xml.sax.saxutils import escape

from wordkind.sources.added_columns import HEADINGS
from wordkind.sources.splicing import Splicer, xml_element


def with_cells(
    name: str, data: bytes, title: str, start: int | None, rows: Mapping[int, Sequence[str]]
) -> bytes:
    """The workbook with cells in some rows, from column ``start`` or else after the last in use."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        part = _part_of(name, source, title)
        for entry in source.infolist():
            content = source.read(entry)
            if entry.filename == part:
                sheet = Splicer(f"{name}/{title}", content.decode("utf-8-sig"))
                _set_cells(sheet, start, rows)
                content = sheet.text().encode()
            target.writestr(entry, content)
    return copy.getvalue()


def _part_of(name: str, book: zipfile.ZipFile, title: str) -> str:
    """The member of the archive that holds a sheet."""

    def elements(part: str) -> Iterator[Element]:
        return Splicer(name, book.read(part).decode("utf-8-sig")).root.iter()

    def target(part: str, fits: Callable[[Element], bool]) -> str:
        folder, file = posixpath.split(part)
        links = elements(posixpath.join(folder, "_rels", f"{file}.rels"))
        path = posixpath.join("/", folder, next(filter(fits, links)).attrib["Target"])
        return posixpath.normpath(path).lstrip("/")

    main = target("", lambda link: link.get("Type", "").endswith("/officeDocument"))
    sheet = next(s for s in elements(main) if _local(s) == "sheet" and s.get("name") == title)
    link_id = next(value for key, value in sheet.items() if key.endswith(":id"))
    return target(main, lambda link: link.get("Id") == link_id)


def _set_cells(sheet: Splicer, start: int | None, added: Mapping[int, Sequence[str]]) -> None:
    from openpyxl.utils import get_column_letter  # Slow to import.

    rows, number = {}, 0
    for row in (element for element in sheet.root.iter() if _local(element) == "row"):
        number = int(row.get("r", number + 1))
        rows[number] = _by_column(row)
    if start is None:
        start = max(at for cells in rows.values() for at, cell in cells.items() if len(cell))
    prefix = sheet.root.tag.removesuffix("worksheet")
    for number, values in added.items():
        cells = rows[number]
        for column, value in enumerate(values, start + 1):
            style = cells[column].get("s") if column in cells else None
            attributes = {"r": f"{get_column_letter(column)}{number}", "s": style, "t": "inlineStr"}
            text = f"<{prefix}is><{prefix}t>{escape(value)}</{prefix}t></{prefix}is>"
            xml = xml_element(f"{prefix}c", attributes, text)
            if column in cells:
                sheet.replace(cells[column], xml)
            else:
                sheet.insert_after(cells[max(at for at in cells if at < column)], xml)
    # Some readers stop at the size that the sheet declares.
    last = max(start + len(HEADINGS), *(max(cells, default=0) for cells in rows.values()))
    for size in (element for element in sheet.root if _local(element) == "dimension"):
        area = f"{size.get('ref', 'A1').partition(':')[0]}:{get_column_letter(last)}{max(rows)}"
        sheet.replace(size, xml_element(size.tag, {"ref": area}))


def _by_column(row: Element) -> dict[int, Element]:
    """A row's cells, by their columns from 1. A cell need not say which it is in."""
    from openpyxl.utils.cell import coordinate_to_tuple

    cells, column = {}, 0
    for cell in (element for element in row if _local(element) == "c"):
        column = coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
        cells[column] = cell
    return cells


def _local(element: Element) -> str:
    return element.tag.rpartition(":")[2]
