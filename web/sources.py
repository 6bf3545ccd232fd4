"""Fetches the pinned tools and libraries, each through its ordinary package client, into the user's cache folder."""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "crewcart-web"

# Pyodide itself was compiled by a later Emscripten, which conda-forge lacks. This pair is known to work together.
EMSCRIPTEN = "4.0.9"
PYODIDE = "314.0.8"
PYTHON = "3.14"
_WHEEL_PLATFORM = "pyemscripten_2026_0_wasm32"
_DEBIAN_SUITE = "bookworm"

WHEELS = {
    "pymunk": "7.4.0",
    "numpy": "2.6.0",
    "msgspec": "0.23.0",
    "platformdirs": "4.16.0",
    "python-calamine": "0.11.0",
    "chardet": "7.8.0",
    "olefile": "0.47",
    "segno": "1.6.6",
}
# Each with its version, and the start of its archive's SHA-256.
PYTHON_SOURCES = {
    "cffi": ("2.1.1", "dd31f52ea1086513bb9df30f8fcee9b8"),
    "pygame-ce": ("2.5.9", "3c5fc2def54d7efa57cdbfb8ab00db8f"),
}
DEBIAN_SOURCES = {
    "libsdl2": ("2.26.5", "b3f2c822151804125d08db94c65852f7"),
    "libsdl2-image": ("2.6.3", "6ab05c624f6c7a5d2701e36d6b16079b"),
    "libsdl2-mixer": ("2.6.2", "648d9545a92a4839b5edecc775d54608"),
    "libsdl2-ttf": ("2.20.1", "89a5712f569ef3444b3388561eaa3cfa"),
    "freetype": ("2.12.1", "7dedb6b9adf331559daea614a83b8de4"),
    "harfbuzz": ("6.0.0", "89266cb363e49b6aa999eda04ca25b0d"),
    "libffi": ("3.4.4", "d66c56ad259a82cf2a9dfc408b32bf5d"),
}
_PYODIDE_DIGEST = "9a52704e0ae5b07aaacb8e4fed9f1658"

# pip asks a source archive's build system for its name and version, and pygame's would first compile all of pygame.
_METADATA_READER = """
import os, shutil
def prepare_metadata_for_build_wheel(folder, config_settings=None):
    os.mkdir(f"{folder}/pygame_ce.dist-info")
    shutil.copy("PKG-INFO", f"{folder}/pygame_ce.dist-info/METADATA")
    return "pygame_ce.dist-info"
"""


class BuildError(Exception):
    pass


def run(*command: str | Path, cwd: Path | None = None, env: Mapping[str, str] | None = None) -> str:
    """Returns what it printed."""
    try:
        done = subprocess.run(command, cwd=cwd, env={**os.environ, **(env or {})}, capture_output=True, text=True)
    except FileNotFoundError:
        raise BuildError(f"{command[0]} is not installed. docs/web.md says what the build needs.") from None
    if done.returncode:
        raise BuildError(f"{Path(command[0]).name} failed:\n{(done.stdout + done.stderr)[-3000:]}")
    return done.stdout


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """The folder of that name in the cache. `make` fills it if it is missing, or was left unfinished."""
    folder, ready = CACHE / name, CACHE / f"{name}.ready"
    if not (ready.exists() and folder.exists()):
        print(f"Preparing {name}", file=sys.stderr, flush=True)
        ready.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder)
        ready.touch()
    return folder


def digest(*parts: object) -> str:
    """A short name for a recipe. It changes when any part does."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:10]


def _conda(name: str, *packages: str) -> Path:
    def create(folder: Path) -> None:
        folder.rmdir()
        run("micromamba", "create", "-qy", "-p", folder, "-c", "conda-forge", "--override-channels", *packages)

    return cached(name, create)


def emscripten() -> Path:
    """It brings Node.js and npm too."""
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        raise BuildError("The build needs Debian on x86-64. The folder that it writes can be served from any system.")
    return _conda(f"emscripten-{EMSCRIPTEN}", f"emscripten={EMSCRIPTEN}")


def with_emscripten() -> dict[str, str]:
    return {"PATH": f"{emscripten() / 'bin'}{os.pathsep}{os.environ['PATH']}"}


def host_python() -> Path:
    """The browser's version of Python, for its headers, its bytecode, pip and Cython."""
    return _conda(f"python-{PYTHON}", f"python={PYTHON}.8", "cython=3.3.0", "pip") / "bin" / "python"


def _unpack(archive: Path, expected: str, folder: Path) -> None:
    """Replaces all that `folder` holds with what the archive's one top folder does."""
    if not hashlib.sha256(archive.read_bytes()).hexdigest().startswith(expected):
        raise BuildError(f"{archive.name} is not the archive that web/sources.py pins.")
    unpacked = folder.with_name(f"{folder.name}.unpacked")
    shutil.rmtree(unpacked, ignore_errors=True)
    with tarfile.open(archive) as tar:
        tar.extractall(unpacked)
    (top,) = unpacked.iterdir()
    shutil.rmtree(folder)
    top.rename(folder)
    unpacked.rmdir()


def pyodide() -> Path:
    def fetch(folder: Path) -> None:
        run("npm", "pack", f"pyodide@{PYODIDE}", cwd=folder, env=with_emscripten())
        _unpack(folder / f"pyodide-{PYODIDE}.tgz", _PYODIDE_DIGEST, folder)

    return cached(f"pyodide-{PYODIDE}", fetch)


def wheel(name: str) -> Path:
    """Unpacked."""

    def fetch(folder: Path) -> None:
        target = "--only-binary", ":all:", "--python-version", PYTHON, "--platform", _WHEEL_PLATFORM
        pip = host_python(), "-m", "pip", "install", "--no-deps", "--no-compile"
        run(*pip, *target, "--target", folder, f"{name}=={WHEELS[name]}")

    return cached(f"wheel-{name}-{WHEELS[name]}", fetch)


def python_source(name: str) -> Path:
    version, expected = PYTHON_SOURCES[name]

    def fetch(folder: Path) -> None:
        pip = host_python(), "-m", "pip", "download", "--no-deps", "--no-binary", name, f"{name}=={version}"
        if name == "pygame-ce":
            (folder / "mesonpy.py").write_text(_METADATA_READER)
            run(*pip, "--no-build-isolation", cwd=folder, env={"PYTHONPATH": str(folder)})
        else:
            run(*pip, cwd=folder)
        _unpack(next(folder.glob("*.tar.gz")), expected, folder)

    return cached(f"source-{name}-{version}", fetch)


@cache
def _apt_with_sources() -> list[str]:
    """apt-get with lists of its own, from the source twin of this machine's Debian mirror. It needs no root."""
    targets = run("apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI) $(RELEASE)")
    release = platform.freedesktop_os_release().get("VERSION_CODENAME")
    mirror = next((line.split()[0] for line in targets.splitlines() if line.endswith(f" {release}")), None)
    if mirror is None:
        raise BuildError("apt has no Debian mirror to fetch SDL's source from.")
    state = CACHE / "apt"
    for name in ("lists/partial", "none"):
        (state / name).mkdir(parents=True, exist_ok=True)
    (state / "sources.list").write_text(f"deb-src {mirror} {_DEBIAN_SUITE} main\n")
    places = {"Etc::SourceList": "sources.list", "Etc::SourceParts": "none", "State::Lists": "lists", "Cache": ""}
    apt = ["apt-get", *(f"-oDir::{option}={state / name}" for option, name in places.items())]
    run(*apt, "update")
    return apt


def debian_source(name: str) -> Path:
    """The makers' own archive, which Debian keeps beside its patches."""
    version, expected = DEBIAN_SOURCES[name]

    def fetch(folder: Path) -> None:
        run(*_apt_with_sources(), "source", "--download-only", name, cwd=folder)
        _unpack(next(folder.glob("*.orig.tar.?z")), expected, folder)

    return cached(f"source-{name}-{version}", fetch)
