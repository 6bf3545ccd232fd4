"""The sheets of an .xlsx, .xls or .ods workbook as rows of text, through python-calamine."""

import io
from collections.abc import Iterable, Iterator
from datetime import timedelta

from crewcart.core.errors import InputError
from crewcart.core.translation import tr
from crewcart.files.archives import is_archive, pack, unpack
from crewcart.files.cells import doubtful_mark
from crewcart.files.rows import Row, cleaned, numbered_rows
from crewcart.files.workbook_limits import DAMAGED, Allowance

_XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    if is_archive(data):
        return not {"xl/workbook.xml", "content.xml"}.isdisjoint(unpack(data, lambda _: False))
    return data.startswith(_XLS_SIGNATURE)


def read_workbook(data: bytes, allowance: Allowance) -> dict[str, list[Row]]:
    """Each sheet that is not empty, by name. A formula gives the value that was saved with it."""
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum

    if is_archive(data):
        unpacked = unpack(data, lambda name: name.endswith((".xml", ".rels", "mimetype")), allowance.bytes)
        parts = {name: part for name, part in unpacked.items() if part is not None}
        allowance.check_xml(parts)
        data = pack(parts)  # so that calamine reads nothing but what was checked
    else:
        allowance.check_xls(data)
    sheets = {}
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            for about in workbook.sheets_metadata:
                if about.typ == SheetTypeEnum.WorkSheet:
                    sheets[about.name] = workbook.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
    except PasswordError:
        raise InputError(tr("the workbook is locked with a password: save a copy without one")) from None
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a panic in calamine is no Exception
        raise InputError(DAMAGED) from None
    return {name: rows for name, cells in sheets.items() if (rows := list(numbered_rows(map(_texts, cells))))}


def _texts(cells: Iterable[object]) -> Iterator[str]:
    for cell in cells:
        if isinstance(cell, str):
            yield cell and cleaned(cell)
        elif isinstance(cell, float):
            text = f"{cell:.15g}"  # all the digits that a spreadsheet keeps
            yield text + "0" if doubtful_mark(text) else text  # 1.225 is a number here, and surely not 1225
        elif isinstance(cell, timedelta):
            minutes, seconds = divmod(cell.total_seconds(), 60)
            yield f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
        else:
            yield str(cell)
