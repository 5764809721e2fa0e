"""The cells of one line of a file that is too large to read as a spreadsheet."""

import csv
import re

_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def cells_of(line: str, separator: str) -> list[str]:
    if separator != "\t":
        try:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        except csv.Error:
            return [line]
        return [cell.strip() for cell in cells]
    # A corpus has many a lone quotation mark, while a spreadsheet quotes whole cells.
    cells = [cell.strip() for cell in line.split("\t")]
    return [m[1].replace('""', '"') if (m := _QUOTED.fullmatch(cell)) else cell for cell in cells]
