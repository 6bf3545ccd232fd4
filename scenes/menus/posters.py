"""Levels' pictures for the menus, drawn once each."""

from collections import OrderedDict

from pygame import Rect, Surface

from crewcart import catalog
from crewcart.core.level import Level
from scenes.views import view_class
from ui.painter import Painter

_KEPT_PIXELS = 20_000_000
_drawn: OrderedDict[object, Surface] = OrderedDict()


def draw_poster(ui: Painter, rect: Rect, level: Level) -> None:
    if not rect.colliderect(ui.surface.get_clip()):
        return
    key = (level.name, rect.size, ui.style.high_contrast, ui.style.language, ui.style.fonts)
    if key not in _drawn:
        picture = _drawn[key] = Surface(rect.size)
        sim = catalog.setup_of(level).build()
        view_class(level).poster(Painter(picture, ui.style._replace(text_scale=1.0)), picture.get_rect(), sim)
        while len(_drawn) > 1 and sum(s.width * s.height for s in _drawn.values()) > _KEPT_PIXELS:
            _drawn.popitem(last=False)
    _drawn.move_to_end(key)
    ui.surface.blit(_drawn[key], rect)
