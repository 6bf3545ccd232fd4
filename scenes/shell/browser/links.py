"""Opens what a link names: a level with its settings, a class's lesson, or a night shift. It may name a language."""

from urllib.parse import parse_qsl

from crewcart import catalog
from crewcart.core.errors import InputError, quoted
from crewcart.core.translation import tr
from crewcart.files.languages import switch_language
from scenes.kit import routes
from scenes.kit.scene import Context

_LONGEST = 2000
_KINDS = ("level", "class", "shift")
_TRACKING = ("utm_", "fbclid", "gclid", "msclkid", "authuser", "usp")  # added by the sites that pass a link on


def linked_language(query: str) -> str:
    return dict(parse_qsl(query[:_LONGEST])).get("lang", "")


def open_link(context: Context, query: str) -> None:
    """Raises InputError."""
    if len(query) > _LONGEST:
        raise InputError(tr("it is longer than {count} characters", count=_LONGEST))
    pairs = [pair for pair in parse_qsl(query, keep_blank_values=True) if not pair[0].startswith(_TRACKING)]
    fields = dict(pairs)
    kinds = [kind for kind in _KINDS if kind in fields]
    if len(fields) < len(pairs):
        raise InputError(tr("it gives the same name twice"))
    if "lang" in fields:
        switch_language(fields.pop("lang"))
    if not fields:
        return
    if len(kinds) != 1:
        # Translators: "it" is a link. Keep the example as it is.
        raise InputError(tr("it must name one level, class or shift, as in ?level=delivery&crew=2"))
    value = fields.pop(kinds[0]).strip()
    {"level": _open_level, "class": _open_class, "shift": _open_shift}[kinds[0]](context, value, fields)


def _open_level(context: Context, name: str, settings: dict[str, str]) -> None:
    if name not in catalog.levels():
        raise InputError(tr("there is no level {name}", name=quoted(name)))
    context.push(routes.Play(context.workspace.session(catalog.setup(name, settings))))


def _open_class(context: Context, text: str, others: dict[str, str]) -> None:
    from crewcart.lesson.codes import ClassCode
    from scenes.classroom.joining import Joining

    _refuse(others)
    code = ClassCode.parse(text)
    context.push(routes.Classroom())
    Joining(context, before_switch=lambda: None).set_code(code)  # as if it were typed
    context.scene.focus.move_to("field:group")


def _open_shift(context: Context, code: str, others: dict[str, str]) -> None:
    from crewcart.sims.freight.shift import seed_of

    _refuse(others)
    setup = catalog.setup("shift", {"seed": seed_of(code)})
    context.push(routes.NightShift())
    context.workspace.shifts.start_afresh()
    context.push(routes.StartLevel(setup))


def _refuse(others: dict[str, str]) -> None:
    if others:
        raise InputError(tr("it takes a code and nothing else, so leave out {name}", name=quoted(next(iter(others)))))
