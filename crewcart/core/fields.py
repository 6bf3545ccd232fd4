"""Says in plain words which field of a stored document is wrong, and forgives the letter case of a choice."""

import re
from typing import Any, get_args, get_type_hints

import msgspec

from crewcart.core.errors import InputError
from crewcart.core.translation import any_of, in_a_row, tr, tr_later

_LONGEST = 240
# Translators: kinds of value. They fill {kind} and {given} in messages that start with "it takes".
_KINDS = {
    "int": tr_later("a whole number"),
    "float": tr_later("a decimal number"),
    "str": tr_later("text"),
    "bool": tr_later("true or false"),
    "array": tr_later("a list"),
    "object": tr_later("a table of fields"),
}
# msgspec tells its faults apart only by their wording, which is the same in every language.
_SENTENCES = {
    "Object contains unknown field (?P<name>.*)": tr_later("there is no field {name}"),
    "Object missing required field (?P<name>.*)": tr_later("it lacks the field {name}"),
    "Invalid (?:enum )?value (?P<value>.*)": tr_later("it cannot be {value}"),
    "Expected `(?P<kind>[^`]*)`, got `(?P<given>.*)`": tr_later("it takes {kind}, not {given}"),
    "Expected `(?P<kind>.*)` >= (?P<limit>.*)": tr_later("it takes {kind} of at least {limit}"),
    "Expected `(?P<kind>.*)` <= (?P<limit>.*)": tr_later("it takes {kind} of at most {limit}"),
    "Expected `(?P<kind>.*)` > (?P<limit>.*)": tr_later("it takes {kind} above {limit}"),
    "Expected `(?P<kind>.*)` < (?P<limit>.*)": tr_later("it takes {kind} below {limit}"),
    "Expected `(?P<kind>.*)` of length >= (?P<limit>.*)": tr_later("it takes {kind} with a length of at least {limit}"),
    "Expected `(?P<kind>.*)` of length <= (?P<limit>.*)": tr_later("it takes {kind} with a length of at most {limit}"),
    "Expected `(?P<kind>.*)` of length (?P<length>\\d+), got (?P<found>\\d+)": tr_later(
        "it takes {kind} of length {length}, not {found}"
    ),
    "Expected `(?P<kind>.*)` of length (?P<length>\\d+)": tr_later("it takes {kind} of length {length}"),
    r"(?:Number|Integer value) out of range": tr_later("the number is out of range"),
}


def wrong_field(error: msgspec.ValidationError, shape: type, inside: str = "") -> InputError:
    """`inside` names the table that `shape` was read from, if that is not the whole document."""
    technical, _, field = str(error).partition(" - at `$")
    field = field.rstrip("`")
    message = _reworded(technical[:_LONGEST])
    if technical.startswith("Invalid enum") and (choices := get_args(get_type_hints(shape).get(field.lstrip(".")))):
        given = technical.removeprefix("Invalid enum value ")[:60]
        message = tr("it cannot be {given}: it takes one of {choices}", given=given, choices=in_a_row(choices))
    place = (inside + field).lstrip(".")[:_LONGEST]
    return InputError(f"{place}: {message}" if place else message)


def _reworded(technical: str) -> str:
    for pattern, sentence in _SENTENCES.items():
        if match := re.fullmatch(pattern, technical, re.DOTALL):
            found = match.groupdict()
            return tr(sentence, **found | {key: _kinds(found[key]) for key in found.keys() & {"kind", "given"}})
    return technical


def _kinds(union: str) -> str:
    return any_of(_KINDS.get(kind, kind) for kind in union.removesuffix(" | null").split(" | "))


def respelled(data: Any, shape: type) -> Any:
    """`data` with each choice, such as "Harbor", in the letter case that `shape` has for it."""
    from msgspec import inspect

    def walk(value: Any, kind: inspect.Type) -> Any:
        match kind, value:
            case inspect.Metadata(), _:
                return walk(value, kind.type)
            case inspect.UnionType(types=options), _:
                for option in options:
                    value = walk(value, option)
            case inspect.LiteralType(values=choices), str():
                return next((choice for choice in choices if str(choice).lower() == value.lower()), value)
            case inspect.CollectionType(item_type=item_kind), list():
                return [walk(item, item_kind) for item in value]
            case inspect.TupleType(item_types=kinds), list() if len(kinds) == len(value):
                return list(map(walk, value, kinds))
            case inspect.StructType(fields=fields) | inspect.DataclassType(fields=fields), dict():
                known = {field.encode_name: field.type for field in fields}
                if isinstance(kind, inspect.StructType) and kind.tag_field and isinstance(kind.tag, str):
                    known[kind.tag_field] = inspect.LiteralType((kind.tag,))
                return {key: walk(item, known[key]) if key in known else item for key, item in value.items()}
        return value

    return walk(data, inspect.type_info(shape))
