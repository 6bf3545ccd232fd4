"""Finds the required columns of a results table that a class has headed in its own words."""

import re

from crewcart.core.errors import InputError, quoted
from crewcart.core.translation import tr
from crewcart.files.motion_columns import quantity_named
from crewcart.files.sheets import listed
from crewcart.files.summaries import names_a_mean
from crewcart.files.table import Column, Table
from crewcart.lesson.quantities import ACCELERATION, MASS, NET_FORCE
from crewcart.lesson.results import GROUP, Quantity
from crewcart.lesson.wording import name_and_value

_WORDS = {
    GROUP: r"\b(group|team|gruppe|groupe|gru?ppo|grupo|groep|[eé]quip[eo]|группа|команда)\b|^(小?组|组[别名号])$",
    MASS: r"\b(mass|masa|massa|масса)\b|masse\b|质量",
    NET_FORCE: r"\b(force|fuerza|forza|força|сила)\b|kraft\b|kracht\b|合外?力",
}
# Among several, the one that the others lead up to.
_FINAL = re.compile(r"\b(measured|experimental|actual|observed|total|system|net|netto|name)\b|gesamt|gemessen|result")
# Even alone, these are something else, or only a part.
_OTHER = re.compile(
    r"predict|theor|expect|error|uncertain|deviation|differen|%|/|\b(hang|add|extra|slot|fri[ck]|frott|reib|normal"
    r"|grav|weight|gewicht|size|member)|预测|理论|误差|钩码|砝码"
)


def candidates(table: Table, heading: Quantity) -> list[Column]:
    """The columns whose headers speak of it, in any language that motion tables may use."""
    if heading is ACCELERATION:
        return [
            column
            for column in table.columns
            if quantity_named(column.name) == "acceleration" or "加速度" in column.name
        ]
    words = _WORDS.get(heading)
    return [column for column in table.columns if words and re.search(words, _plain(column))]


def required_column(table: Table, heading: Quantity) -> Column:
    """By its usual names, or else the one column that plainly holds it, with a notice."""
    if (exact := table.find(*heading.names)) is not None:
        return exact
    found = candidates(table, heading)
    possible = [column for column in found if not _OTHER.search(_plain(column))]
    if not possible:
        return table.require(*heading.names)
    means = [column for column in possible if names_a_mean(column.name)]
    final = [column for column in possible if _FINAL.search(_plain(column))]
    # A cart's mass beside a hanging mass may be only a part, and so may a force beside friction.
    rivals = found if heading in (MASS, NET_FORCE) else possible
    if heading is NET_FORCE:
        rivals = [column for column in table.columns if column in found or column.unit == "N"]
    best = [column for column in final if column in means] or final or means or rivals
    if len(best) > 1:
        headers = listed([column.header for column in best])
        raise InputError(name_and_value(table.source, _which_column(headers, heading)))
    notice = tr("Column {header} is read as {quantity}.", header=quoted(best[0].header), quantity=heading.name)
    if others := [column.header for column in found if column is not best[0]]:
        notice = tr(
            "Took {quantity} from {header}, and left out {others}.",
            quantity=heading.name,
            header=quoted(best[0].header),
            others=listed(others),
        )
    table.notices[heading.key] = notice
    return best[0]


def _which_column(headers: str, heading: Quantity) -> str:
    """It names the header to type, which is English in every language."""
    if heading is MASS:
        return tr(
            "any of {headers} could be the {column} column: head the right one {column}, or, if they all move "
            "together, add a column {total} with their sum",
            headers=headers,
            column=str(MASS.name),
            total=MASS.also[-1],
        )
    return tr(
        "any of {headers} could be the {column} column: head the right one {column}",
        headers=headers,
        column=str(heading.name),
    )


def _plain(column: Column) -> str:
    return column.name.casefold().replace("_", " ")
