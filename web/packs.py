"""Bundles Python, the libraries and the game as the packs that web/page/runtime.js reads.

They are compressed here, since a plain web server compresses nothing. Python source goes in as bytecode, so that no
start has to compile it. build.py runs Python with no_debug_ranges, which keeps line numbers but not columns.
"""

import gzip
import io
import json
import marshal
import warnings
import zipfile
from collections.abc import Callable, Collection
from importlib.util import MAGIC_NUMBER
from pathlib import Path

import native
from sources import PYODIDE, cached, digest, pyodide, python_source, wheel

Files = dict[str, bytes]
LATE_FONT = "NotoSansSC-Subset.otf"  # a pack of its own, which is fetched only if it is needed
_GAME = ("crewcart", "scenes", "ui", "assets")
_UNUSED_FOLDERS = {
    *("__pycache__", "tests", "testing", "examples", "doc", "include", "_pyinstaller", "__pyinstaller"),
    *("f2py", "random"),  # numpy's
}
_UNUSED_SUFFIXES = {
    *(".pyi", ".pxd", ".a", ".h", ".c", ".md", ".typed", ".build", ".ini", ".pc"),
    *(".ico", ".icns", ".ttf"),
}
_UNUSED_LIBRARY = (
    *("pydoc", "unittest/", "doctest", "pdb", "xmlrpc/", "wsgiref/", "_pyrepl/", "multiprocessing/", "sqlite3/"),
    *("_pydecimal", "_pydatetime", "_pyio", "pickletools", "optparse", "mailbox", "imaplib", "smtplib", "poplib"),
)
_NOT_OPTIMIZED = (*_GAME, "pyodide/", "_pyodide/")
_PYTHON_2 = "olefile2.py"
_UNCHECKED_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def _bytecode(name: str, source: bytes) -> bytes:
    level = 0 if name.startswith(_NOT_OPTIMIZED) else 2  # no docstrings: web/page/runtime.js tells Python so
    return _UNCHECKED_HEADER + marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=level))


def _compiled(files: Files) -> Files:
    with warnings.catch_warnings(action="ignore"):
        bytecode = {f"{name}c": _bytecode(name, data) for name, data in files.items() if name.endswith(".py")}
    return {name: data for name, data in files.items() if not name.endswith(".py")} | bytecode


def _package(folder: Path, name: str = "", unused_suffixes: Collection[str] = _UNUSED_SUFFIXES) -> Files:
    return {
        f"{name or folder.name}/{path.relative_to(folder)}": path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
        and path.name != _PYTHON_2
        and path.suffix not in unused_suffixes
        and _UNUSED_FOLDERS.isdisjoint(path.relative_to(folder).parts)
    }


def _wheels(*names: str) -> Files:
    return {path: data for name in names for path, data in _package(wheel(name) / name.replace("-", "_")).items()}


def _packed(files: Files) -> bytes:
    ordered = sorted(files.items())
    index = json.dumps([(name, len(data)) for name, data in ordered]).encode()
    return gzip.compress(b"".join([index, b"\n", *(data for _, data in ordered)]), mtime=0)


def _runtime() -> Files:
    with zipfile.ZipFile(pyodide() / "python_stdlib.zip") as source:
        library = {name: source.read(name) for name in source.namelist() if not name.startswith(_UNUSED_LIBRARY)}
    stored = io.BytesIO()
    with zipfile.ZipFile(stored, "w") as target:
        for name, data in sorted(_compiled(library).items()):
            target.writestr(zipfile.ZipInfo(name), data)
    names = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
    return {name: (pyodide() / name).read_bytes() for name in names} | {"python_stdlib.zip": stored.getvalue()}


def _libraries() -> Files:
    return {
        **_wheels("numpy", "pymunk", "msgspec", "platformdirs", "segno"),
        **_package(python_source("pygame-ce") / "src_py", "pygame"),
        "pygame/base.so": native.pygame_base().read_bytes(),
        "_cffi_backend.so": native.cffi_backend().read_bytes(),
    }


def _kept(name: str, gather: Callable[[], Files]) -> bytes:
    recipe = [Path(__file__).with_name(f"{module}.py").read_bytes() for module in ("packs", "native", "sources")]
    folder = cached(
        f"pack-{name}-{digest(PYODIDE, recipe)}", lambda new: (new / name).write_bytes(_packed(_compiled(gather())))
    )
    return (folder / name).read_bytes()


def every_pack(root: Path) -> dict[str, bytes]:
    """The title screen needs all but the readers and the font."""
    game = {path: data for name in _GAME for path, data in _package(root / name, "", (".po", ".pot", ".md")).items()}
    font = f"assets/fonts/{LATE_FONT}"
    return {
        LATE_FONT: _packed({font: game.pop(font)}),
        "runtime": _kept("runtime", _runtime),
        "libraries": _kept("libraries", _libraries),
        "game": _packed(_compiled(game)),
        "readers": _kept("readers", lambda: _wheels("python-calamine", "chardet", "olefile")),
    }
