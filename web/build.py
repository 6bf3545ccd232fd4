"""Builds Crewcart for the browser, as a folder of static files. docs/web.md says how to put it online."""

import argparse
import fcntl
import json
import os
import shutil
import sys
from pathlib import Path

import icon
import licenses
import packs
import sentences
from sources import CACHE, PYTHON, BuildError, digest, host_python

ROOT = Path(__file__).resolve().parent.parent
_PAGE = ROOT / "web" / "page"
_WORKER = "service-worker.js"


def site() -> dict[str, bytes]:
    """Files in a subfolder are named after their contents, so that no browser can mix two releases."""
    files, table = {}, {}
    for name, data in packs.every_pack(ROOT).items():
        path = f"packs/{name}-{digest(data)}.bin"
        files[path], table[name] = data, {"path": f"../{path}", "size": len(data)}
    files |= {f"icon-{size}.png": icon.png(size) for size in (192, 512)}
    files["licenses.txt"] = licenses.text(ROOT).encode()
    page = {path.name: path.read_text() for path in sorted(_PAGE.iterdir())}
    languages = sentences.translated(ROOT)
    page["start.js"] = page["start.js"].replace('"@SENTENCES@"', json.dumps(languages))
    page["index.html"] = page["index.html"].replace("@NO_SCRIPT@", sentences.without_script(languages))
    page["packs.js"] = f"export const packs = {json.dumps(table, indent=2)};\n"
    release = f"page-{digest(page, files['licenses.txt'], files['icon-192.png'])}"
    worker = page.pop(_WORKER)
    for name, text in page.items():
        files[f"{release}/{name}" if name.endswith(".js") else name] = text.replace("@RELEASE@", release).encode()
    always = sorted(name for name in files if not name.startswith(f"packs/{packs.LATE_FONT}"))
    files[_WORKER] = worker.replace("@RELEASE@", release).replace('"@FILES@"', json.dumps(always)).encode()
    return files


def write(files: dict[str, bytes], folder: Path) -> None:
    """It replaces an earlier build, and nothing else."""
    if folder.exists() and any(folder.iterdir()) and not (folder / _WORKER).exists():
        raise BuildError(f"{folder} holds other files. Choose a folder that is empty.")
    for old in (*folder.glob("page-??????????"), *folder.glob("packs")):
        shutil.rmtree(old)
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=ROOT / "dist" / "web", help="by default, dist/web")
    folder = parser.parse_args().output
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            python = host_python()
            if Path(sys.executable).resolve() != python.resolve():  # only Python's own version can write its bytecode
                os.execv(python, [str(python), "-B", "-Xno_debug_ranges", *sys.argv])
            files = site()
            write(files, folder)
        except BuildError as error:
            sys.exit(f"web/build.py: {error}")
    print(f"Wrote {folder}: {sum(map(len, files.values())) / 1e6:.1f} MB, on Python {PYTHON}.")


if __name__ == "__main__":
    main()
