"""A class's two codes. Both carry its topic and switches, and the class code follows from the teacher's one way only.

A code is one number in base 29, then a check letter: a weighted sum modulo 29, a prime, so any one wrong character and
any two swapped ones are caught. Its length says which kind it is. The class's seed is a slow hash of the teacher's
secret, and there are 270 million seeds, so a search for a teacher code that fits a class takes days.
"""

import re
import secrets
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import blake2b
from typing import Any

from crewcart.core.errors import InputError, quoted
from crewcart.core.settings import Setting
from crewcart.core.translation import in_a_row, tr, tr_later
from crewcart.lesson import topics
from crewcart.lesson.dealing import Dealer
from crewcart.lesson.topic import Topic

MAX_GROUPS = 60
GROUP = Setting("group", tr_later("Group number"), 1, "", low=1, high=MAX_GROUPS, whole=True)
NOISE = 0.05  # m and m/s
SWITCHES = {
    "hide_answers": tr_later("answers hidden"),
    "mystery_mass": tr_later("mystery mass"),
    "noise": tr_later("sensor noise"),
}
_ALPHABET = "23456789BCDFGHJKLMNPQRSTVWXYZ"  # no vowels, so no words; no 0 or 1 to misread
_BASE = len(_ALPHABET)
_SHORT, _CLASS, _TEACHER = 5, 8, 12  # characters; version 0.1.0 made the short ones
_SCRAMBLE = {_SHORT: 437_123, _CLASS: 10_660_985_341, _TEACHER: 7_540_113_804_746_351}  # a switch changes it all
_SWITCH_SETS, _TOPIC_PLACES = 8, 8
_SHORT_FORMAT, _SHORT_FORMATS = 1, 4
_SEEDS, _SECRETS = (_BASE ** (length - 1) // (_SWITCH_SETS * _TOPIC_PLACES) for length in (_CLASS, _TEACHER))
_HASH_ROUNDS = 5000


@dataclass(frozen=True)
class ClassCode:
    seed: int
    hide_answers: bool = False
    mystery_mass: bool = False
    noise: bool = False
    topic_name: str = topics.DEFAULT
    short: bool = False  # five characters, with no teacher code

    @staticmethod
    def parse(text: str) -> "ClassCode":
        code = parse_code(text)
        if isinstance(code, TeacherCode):
            raise InputError(tr("That is the teacher's private code. Groups use the class code, which is shorter."))
        return code

    def __str__(self) -> str:
        if self.short:
            return _written((self.seed * _SWITCH_SETS + self._switch_set) * _SHORT_FORMATS + _SHORT_FORMAT, _SHORT)
        return _written(self.packed_with(self.seed), _CLASS)

    @property
    def _switch_set(self) -> int:
        return self.hide_answers + 2 * self.mystery_mass + 4 * self.noise

    def packed_with(self, number: int) -> int:
        return (number * _TOPIC_PLACES + topics.NAMES.index(self.topic_name)) * _SWITCH_SETS + self._switch_set

    @property
    def topic(self) -> Topic:
        return topics.named(self.topic_name)

    @property
    def lesson(self) -> tuple[int, str, bool]:
        """What stays the same when the teacher changes a switch."""
        return self.seed, self.topic_name, self.short

    @property
    def switches(self) -> list[str]:
        return [label for name, label in SWITCHES.items() if getattr(self, name)]

    @property
    def switches_note(self) -> str:
        on = self.switches
        # Translators: a switch is an option that the teacher turns on for the class.
        return tr("Switches: {switches}.", switches=in_a_row(on)) if on else tr("Switches: none.")

    def values(self, group: int) -> dict[str, Any]:
        """A group's own, hidden ones too. No switch changes them."""
        dealer = Dealer(self.seed, group, self.short)
        return {"noise_seed": dealer.noise_seed, **self.topic.deal(dealer)}


@dataclass(frozen=True)
class TeacherCode:
    secret: int
    class_code: ClassCode

    @staticmethod
    def new() -> "TeacherCode":
        return TeacherCode.of(secrets.randbelow(_SECRETS))

    @staticmethod
    def of(secret: int, **choices: Any) -> "TeacherCode":
        return TeacherCode(secret, ClassCode(_seed_of(secret))).changed(**choices)

    @staticmethod
    def parse(text: str) -> "TeacherCode":
        code = parse_code(text)
        if isinstance(code, ClassCode):
            raise InputError(teacher_only(code))
        return code

    def changed(self, **choices: Any) -> "TeacherCode":
        """With another `topic_name` or other switches. A switch that the topic lacks goes off."""
        code = replace(self.class_code, **choices)
        unused: dict[str, Any] = {name: False for name in SWITCHES if name not in code.topic.switches}
        return replace(self, class_code=replace(code, **unused))

    def __str__(self) -> str:
        return _written(self.class_code.packed_with(self.secret), _TEACHER)


def teacher_only(code: ClassCode) -> str:
    """Why a class code will not do."""
    if code.short:
        return tr(
            "{code} is an old class code, and has no teacher code. For keys, marks or switches, make a new class.",
            code=code,
        )
    return tr(
        "{code} is the class code. Keys, marks and switches need the teacher code, which is on the answer key.",
        code=code,
    )


@lru_cache(maxsize=64)
def parse_code(text: str) -> ClassCode | TeacherCode:
    digits = [_ALPHABET.find(letter) for letter in re.sub(r"[\s\-\u2010-\u2015]", "", text).upper()]
    length = len(digits)
    if length not in _SCRAMBLE or -1 in digits or digits[-1] != _check_digit(digits[:-1]):
        if length > _CLASS + 1:  # nearly a teacher code must not be shown either
            raise InputError(
                tr("That is not a class code (8 letters and digits) or a teacher code (12): check each character")
            )
        raise InputError(
            tr(
                "{typed} is not a class code (8 letters and digits) or a teacher code (12): check each character",
                typed=quoted(text),
            )
        )
    size = _BASE ** (length - 1)
    number = sum(digit * _BASE**place for place, digit in enumerate(digits[:-1])) * pow(_SCRAMBLE[length], -1, size)
    number %= size
    if length == _SHORT:
        number, version = divmod(number, _SHORT_FORMATS)
        number, switches = divmod(number, _SWITCH_SETS)
        place = 0 if version == _SHORT_FORMAT else _TOPIC_PLACES
    else:
        number, switches = divmod(number, _SWITCH_SETS)
        number, place = divmod(number, _TOPIC_PLACES)
    if place >= len(topics.NAMES):
        raise InputError(tr("That class code or teacher code is mistyped, or comes from a newer version of Crewcart."))
    seed = _seed_of(number) if length == _TEACHER else number
    on = bool(switches & 1), bool(switches & 2), bool(switches & 4)
    code = ClassCode(seed, *on, topics.NAMES[place], short=length == _SHORT)
    return TeacherCode(number, code) if length == _TEACHER else code


def topic_of(class_code: str) -> Topic:
    """That of a row of results. Work without a code is on the default topic."""
    return ClassCode.parse(class_code).topic if class_code else topics.named(topics.DEFAULT)


def _seed_of(secret: int) -> int:
    digest = f"crewcart class {secret}".encode()
    for _ in range(_HASH_ROUNDS):
        digest = blake2b(digest).digest()
    return int(int.from_bytes(digest) % _SEEDS)


def _written(number: int, length: int) -> str:
    number = number * _SCRAMBLE[length] % _BASE ** (length - 1)
    digits = [number // _BASE**place % _BASE for place in range(length - 1)]
    text = "".join(_ALPHABET[digit] for digit in (*digits, _check_digit(digits)))
    return text if length == _SHORT else "-".join(text[start : start + 4] for start in range(0, length, 4))


def _check_digit(digits: list[int]) -> int:
    return sum(weight * digit for weight, digit in enumerate(digits, 2)) % _BASE
