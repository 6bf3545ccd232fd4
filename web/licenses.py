"""The license of everything that the folder holds, as one text."""

from pathlib import Path

from sources import (
    DEBIAN_SOURCES,
    EMSCRIPTEN,
    PYODIDE,
    PYTHON,
    PYTHON_SOURCES,
    WHEELS,
    BuildError,
    debian_source,
    emscripten,
    host_python,
    python_source,
    wheel,
)

_INTRODUCTION = """Crewcart for the browser includes the work below, each part under its own license.

web/build.py in Crewcart's source fetches each part's source or package, and builds this folder again from them.
web/native.py lists the few changes made to pygame-ce and SDL before they are compiled. Pyodide is unchanged, but for
its Python files being compiled; its source is the Pyodide project's, at the version named here.
Portions of this software are copyright The FreeType Project. All rights reserved.
"""
_NAMES = ("LICENSE", "COPYING")


def _in(folder: Path, pattern: str = "*") -> list[Path]:
    return sorted(path for path in folder.glob(pattern) if path.is_file() and any(n in path.name for n in _NAMES))


def text(root: Path) -> str:
    compiler = emscripten() / "lib" / f"emscripten-{EMSCRIPTEN}"
    pygame = python_source("pygame-ce") / "docs"
    parts = {
        "Inter and Noto Sans CJK, the fonts": _in(root / "assets" / "fonts"),
        f"Pyodide {PYODIDE}": [Path("/usr/share/common-licenses/MPL-2.0")],
        f"Python {PYTHON}": _in(host_python().parent.parent / "lib" / f"python{PYTHON}"),
        "Emscripten and musl": [compiler / "LICENSE", compiler / "system/lib/libc/musl/COPYRIGHT"],
        f"pygame-ce {PYTHON_SOURCES['pygame-ce'][0]}": [pygame / "LGPL.txt", pygame / "licenses/LICENSE.sdl_gfx.txt"],
        f"cffi {PYTHON_SOURCES['cffi'][0]}": _in(python_source("cffi")),
        **{f"{name} {version}": _in(wheel(name), "*.dist-info/**/*") for name, version in WHEELS.items()},
        **{f"{name} {version}": _in(debian_source(name)) for name, (version, _) in DEBIAN_SOURCES.items()},
        "The FreeType License": [debian_source("freetype") / "docs" / "FTL.TXT"],
    }
    sections = [_INTRODUCTION]
    for title, paths in parts.items():
        if not paths:
            raise BuildError(f"The license of {title} is missing.")
        sections += [f"{'=' * 80}\n{title}\n{'=' * 80}", *(path.read_text(errors="replace") for path in paths)]
    return "\n\n".join(sections)
