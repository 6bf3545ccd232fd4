"""The smallest workbooks that spreadsheets open, from lists of rows. None is an empty cell."""

import io
import zipfile
from xml.sax.saxutils import escape

_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = 'xmlns="http://schemas.openxmlformats.org/package/2006/relationships"'
_ODF = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def xlsx(sheets, more=""):
    """`more` is XML that follows each sheet's rows."""
    texts = {}

    def cell(value):
        if isinstance(value, str):
            return f'<c t="s"><v>{texts.setdefault(value, len(texts))}</v></c>'
        return "<c/>" if value is None else f"<c><v>{value}</v></c>"

    files, names, links = {}, "", ""
    for n, (name, rows) in enumerate(sheets.items(), 1):
        body = "".join(f'<row r="{r}">{"".join(map(cell, row))}</row>' for r, row in enumerate(rows, 1))
        files[f"xl/worksheets/sheet{n}.xml"] = f"<worksheet {_MAIN}><sheetData>{body}{more}</sheetData></worksheet>"
        names += f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>'
        links += f'<Relationship Id="r{n}" Type="{_LINKS}/worksheet" Target="worksheets/sheet{n}.xml"/>'
    root = f'<Relationship Id="r" Type="{_LINKS}/officeDocument" Target="xl/workbook.xml"/>'
    return zipped(
        {
            **files,
            "_rels/.rels": f"<Relationships {_PACKAGE}>{root}</Relationships>",
            "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_LINKS}"><sheets>{names}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f"<Relationships {_PACKAGE}>{links}</Relationships>",
            "xl/sharedStrings.xml": f"<sst {_MAIN}>{''.join(f'<si><t>{escape(t)}</t></si>' for t in texts)}</sst>",
        }
    )


def ods(sheets, repeated=None):
    """Each sheet ends in a million empty rows, as LibreOffice's do, or in a number `repeated` over rows and columns."""

    def cell(value, repeats=1):
        held, words = "", ""
        if isinstance(value, str):
            held, words = 'office:value-type="string"', f"<text:p>{escape(value)}</text:p>"
        elif value is not None:
            held = f'office:value-type="float" office:value="{value}"'
        return f'<table:table-cell table:number-columns-repeated="{repeats}" {held}>{words}</table:table-cell>'

    def row(cells, repeats=1):
        return f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'

    end = row(cell(1, repeated[1]), repeated[0]) if repeated else row(cell(None, 1024), 1_048_000)
    tables = "".join(
        f'<table:table table:name="{name}">{"".join(row("".join(map(cell, r))) for r in rows)}{end}</table:table>'
        for name, rows in sheets.items()
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {_ODF}>{body}</office:document-content>",
        }
    )
