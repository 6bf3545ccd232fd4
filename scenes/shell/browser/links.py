"""Opens what a link names: a level with its settings, a class's lesson, or a night shift. It may name a language."""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import parse_qsl

from crewcart import catalog
from crewcart.core.errors import InputError, quoted
from crewcart.core.simulation import Setup
from crewcart.core.translation import tr
from crewcart.files.languages import switch_language
from scenes.kit import routes
from scenes.kit.scene import Context

_LONGEST = 2000
_KINDS = ("level", "class", "shift")
_TRACKING = ("utm_", "fbclid", "gclid", "msclkid", "authuser", "usp")  # added by the sites that pass a link on


def linked_language(query: str) -> str:
    return dict(parse_qsl(query[:_LONGEST])).get("lang", "")


def open_link(context: Context, query: str) -> list[str]:
    """Returns what is wrong with each extra that it left out. Raises InputError if there is nothing to open."""
    if len(query) > _LONGEST:
        raise InputError(tr("it is longer than {count} characters", count=_LONGEST))
    pairs = [pair for pair in parse_qsl(query, keep_blank_values=True) if not pair[0].startswith(_TRACKING)]
    fields = dict(pairs)
    kinds = [name for name, _ in pairs if name in _KINDS]
    faults = [tr("it gives the same name twice")] if len(fields) < len(pairs) else []
    if len(set(kinds)) < len(kinds):
        raise InputError(faults[0])
    if "lang" in fields:
        with _noted_in(faults):
            switch_language(fields.pop("lang"))
    if not fields:
        return faults
    if len(kinds) != 1:
        # Translators: "it" is a link. Keep the example as it is.
        raise InputError(tr("it must name one level, class or shift, as in ?level=delivery&crew=2"))
    value = fields.pop(kinds[0]).strip()
    {"level": _open_level, "class": _open_class, "shift": _open_shift}[kinds[0]](context, value, fields, faults)
    return faults


@contextmanager
def _noted_in(faults: list[str]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        faults.append(str(error))


def _open_level(context: Context, name: str, settings: dict[str, str], faults: list[str]) -> None:
    if name not in catalog.levels():
        raise InputError(tr("there is no level {name}", name=quoted(name)))
    context.push(routes.Play(context.workspace.session(_setup(name, settings, faults))))


def _setup(name: str, settings: dict[str, str], faults: list[str]) -> Setup:
    """With the settings that the level takes. Some are right only together, so one that fails gets a second try."""
    try:
        return catalog.setup(name, settings)
    except InputError:
        setup, left = catalog.setup(name), dict(settings)
    for noted in ([], faults):
        for key in list(left):
            with _noted_in(noted):
                setup = setup.changed({key: left[key]})
                del left[key]
    return setup


def _open_class(context: Context, text: str, others: dict[str, str], faults: list[str]) -> None:
    from crewcart.lesson.codes import GROUP, ClassCode
    from scenes.classroom.scene import ClassroomScene

    code = ClassCode.parse(text)
    context.push(routes.Classroom())
    scene = context.scene
    assert isinstance(scene, ClassroomScene)
    joining = scene.investigate.joining
    joining.set_code(code)  # as if it were typed
    scene.focus.move_to("field:group")
    if "group" in others:
        with _noted_in(faults):
            joining.set_number(int(GROUP.parse(others.pop("group"))))
    faults += map(_unknown, others)


def _open_shift(context: Context, code: str, others: dict[str, str], faults: list[str]) -> None:
    from crewcart.sims.freight.shift import seed_of

    setup = catalog.setup("shift", {"seed": seed_of(code)})
    context.push(routes.NightShift())
    context.workspace.shifts.start_afresh()
    context.push(routes.StartLevel(setup))
    faults += map(_unknown, others)


def _unknown(name: str) -> str:
    # Translators: "it" is a link.
    return tr("it takes no {name}", name=quoted(name))
