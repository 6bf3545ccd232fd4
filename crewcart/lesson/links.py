"""The link that opens a class's lesson in a browser, and its QR code."""

import re
from html import escape
from urllib.parse import quote

from crewcart.core.errors import InputError, quoted
from crewcart.core.translation import ENGLISH, language, tr
from crewcart.lesson.codes import ClassCode
from crewcart.lesson.pages import block, text

LONGEST_ADDRESS = 200  # a longer one makes a QR code too fine to print at this size


def checked_address(typed: str) -> str:
    """The address of the folder that web/build.py wrote. Anything after a ? is left out: it could be a teacher code.

    >>> checked_address(" school.example/crewcart/?level=lab "), checked_address("")
    ('https://school.example/crewcart/', '')
    """
    if not typed.strip():
        return ""
    address = re.split(r"[?#]", typed.strip())[0].replace(" ", "%20")
    address = address if "://" in address else f"https://{address}"
    if len(address) > LONGEST_ADDRESS:
        raise InputError(
            tr("The address is too long for a QR code: the limit is {most} characters.", most=LONGEST_ADDRESS)
        )
    if not (address.isprintable() and re.fullmatch(r"(?i)https?://[\w.-]+(:\d+)?(/\S*)?", address)):
        raise InputError(
            tr("{typed} is not a web address, such as https://school.example/crewcart/", typed=quoted(address))
        )
    return address


def class_link(address: str, code: ClassCode) -> str:
    """It opens the game in the sheet's language, whose names for the buttons the sheet uses."""
    spoken = language().code
    return f"{address}?class={code}" + ("" if spoken == ENGLISH.code else f"&lang={quote(spoken)}")


def link_parts(address: str, code: ClassCode) -> tuple[str, str]:
    """For a worksheet: the QR code in its corner, and the link in writing."""
    import segno

    link = class_link(address, code)
    picture = segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)
    name = escape(tr("QR code that opens {link}", link=link))
    picture = picture.replace("<svg ", f'<svg role="img" aria-label="{name}" ', 1)
    return block("link", f'<a href="{escape(link)}">{picture}</a>'), text("p", link, "note")
