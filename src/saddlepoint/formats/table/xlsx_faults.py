"""The cells of an xlsx sheet that hold an error or an uncalculated formula. calamine gives both as blanks."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from zipfile import ZipFile

_CELL = re.compile(rb"<(?:\w+:)?c( [^>]*+)(?<!/)>(.*?)</(?:\w+:)?c>", re.S)
_SUSPECT = re.compile(rb"""t=["']e["']|<(?:\w+:)?f[ >/]""")
_VALUE = re.compile(rb"<(?:\w+:)?v>([^<]+)")
_ADDRESS = re.compile(rb""" r=["']([A-Z]{1,3})(\d{1,7})""")

UNCALCULATED = "#UNCALCULATED!"


def faulty_cells(book: "ZipFile", sheet: str) -> dict[tuple[int, int], str]:
    """The text to show for each such cell, by its row and column counted from 0."""
    from xml.etree import ElementTree

    if "xl/workbook.xml" not in book.namelist():
        return {}
    tabs = ElementTree.fromstring(book.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
    links = next(set(tab.attrib.values()) for tab in tabs if tab.get("name") == sheet)
    parts = ElementTree.fromstring(book.read("xl/_rels/workbook.xml.rels"))
    target = next(part.get("Target", "") for part in parts if part.get("Id") in links - {sheet})
    xml = book.read(target[1:] if target.startswith("/") else f"xl/{target}")
    faults = {}
    for cell in _CELL.finditer(xml) if _SUSPECT.search(xml) else ():
        if _SUSPECT.search(cell[0]) and (address := _ADDRESS.search(cell[1])):
            value, kind = _VALUE.search(cell[2]), re.search(rb""" t=["'](\w+)""", cell[1])
            column = sum((letter - 64) * 26**i for i, letter in enumerate(reversed(address[1]))) - 1
            if (kind and kind[1] == b"e") or not (value or (kind and kind[1] == b"str")):
                faults[int(address[2]) - 1, column] = value[1].decode() if value else UNCALCULATED
    return faults
