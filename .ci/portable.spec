# The portable folder, for the system that builds it: pyinstaller -y .ci/portable.spec
import sys
from importlib.metadata import files
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

ROOT = Path(SPECPATH).parent
# Commands, simulations and views are imported by name, so PyInstaller's own search would miss them.
modules = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in ("crewcart", "scenes", "ui")
    for path in sorted((ROOT / package).rglob("*.py"))
    if path.stem != "__main__"
]
# chardet is compiled, which hides its imports, and its code may lie in a library outside its package.
modules += collect_submodules("chardet")
modules += [file.name.partition(".")[0] for file in files("chardet") if "__mypyc" in file.parts[0]]
modules += ["accesskit"]  # a missing one would not stop the game, only its screen reader
# pandas and pymunk would take these along from a developer's environment.
unused = ["scipy", "pytest", "hypothesis", "mypy", "setuptools", "pkg_resources", "tkinter", "matplotlib", "yaml"]

found = Analysis(
    [str(ROOT / "game.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "assets"), "assets"), *collect_data_files("chardet")],
    hiddenimports=modules,
    excludes=unused,
)
program = EXE(
    PYZ(found.pure),
    found.scripts,
    name="crewcart",
    exclude_binaries=True,
    upx=False,
    # Commands need a console. On Windows, one that a double click opened is hidden.
    console=True,
    hide_console="hide-early" if sys.platform == "win32" else None,
)
COLLECT(program, found.binaries, found.datas, name="crewcart", upx=False)
