"""Visit every screen, and list clipped or overlapping text, missing glyphs and controls out of the keyboard's reach."""

import argparse
import fnmatch
import itertools
import shlex
import sys
from pathlib import Path

from tests.languages.pseudo import PSEUDO, speak
from tests.layout.crawl import SIZES, TEXT_SIZES, Audit, Walker, findings
from tests.layout.faults import faults
from tests.screens import starts


def main():
    sizes = {f"{width}x{height}": (width, height) for width, height in SIZES}
    parser = argparse.ArgumentParser("python -m tests.layout", description=__doc__)
    parser.add_argument("starts", nargs="*", default=["*"], metavar="START", help="such as title, or 'delivery:*'")
    parser.add_argument("--size", choices=sizes, help="default: each")
    parser.add_argument("--text", type=int, choices=TEXT_SIZES, help="default: each")
    parser.add_argument("--lang", default="en", help=f"a language's code, or {PSEUDO} to find text outside the catalog")
    parser.add_argument("--show", nargs="+", metavar="STEP", help="look at one path that a finding gave")
    parser.add_argument("--png", type=Path, metavar="FILE", help="with --show: save a picture of it")
    arguments = parser.parse_args()
    speak(arguments.lang)
    picture = arguments.png and arguments.png.absolute()
    chosen = [name for name in starts() if any(fnmatch.fnmatch(name, pattern) for pattern in arguments.starts)]
    if not chosen:
        parser.error(f"the starts are {', '.join(starts())}")
    count, audit = 0, Audit()
    for size, text in itertools.product(
        [arguments.size] if arguments.size else sizes, [arguments.text] if arguments.text else TEXT_SIZES
    ):
        if arguments.show:
            with Walker(sizes[size], text) as walker:
                game = walker.visit(tuple(arguments.show))
                for fault in faults(game):
                    count += 1
                    print(f"{size} {text}%: {fault}")
                if picture:
                    game.screenshot(picture)
            continue
        found = (
            findings(sorted(audit.screens), sizes[size], text)
            if audit.screens
            else audit.explore(chosen, sizes[size], text)
        )
        for scene, fault, path in found:
            count += 1
            options = f"--lang {arguments.lang} --size {size} --text {text}"
            print(f"{scene}: {fault}\t{options} --show {shlex.join(path)}", flush=True)
        print(f"{size} {text}%: {len(audit.screens)} screens", flush=True)
    print(f"{count} findings")
    return bool(count)


if __name__ == "__main__":
    sys.exit(main())
