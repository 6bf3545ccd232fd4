"""Says in plain words which field of a stored document is wrong, and forgives the letter case of a choice."""

from typing import Any, get_args, get_type_hints

import msgspec

from crewcart.core.errors import InputError

_LONGEST = 240
_PLAIN_WORDS = {
    "Object contains unknown": "there is no",
    "Object missing required": "it lacks the",
    "Invalid enum value": "it cannot be",
    "Expected": "it takes",
    ", got": ", not",
    "`int | null`": "a whole number",
    "`float | null`": "a decimal number",
    "`int`": "a whole number",
    "`float`": "a decimal number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table of fields",
    "`null`": "null",
    "of length >=": "with a length of at least",
    "of length <=": "with a length of at most",
    ">=": "of at least",
    "<=": "of at most",
    " > ": " above ",
}


def wrong_field(error: msgspec.ValidationError, shape: type, inside: str = "") -> InputError:
    """`inside` names the table that `shape` was read from, if that is not the whole document."""
    message, _, field = str(error).partition(" - at `$")
    field = field.rstrip("`")
    for technical, words in _PLAIN_WORDS.items():
        message = message.replace(technical, words)
    if "it cannot be" in message and (choices := get_args(get_type_hints(shape).get(field.lstrip(".")))):
        message = f"{message[:80]}: it takes one of {', '.join(choices)}"
    message, place = message[:1].lower() + message[1:_LONGEST], (inside + field).lstrip(".")[:_LONGEST]
    return InputError(f"{place}: {message}" if place else message)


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
