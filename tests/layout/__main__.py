"""Visit every screen, and list clipped or overlapping text, missing glyphs and controls out of the keyboard's reach."""

import argparse
import fnmatch
import itertools
import re
import shlex
import sys
from pathlib import Path

from tests.languages.pseudo import PSEUDO, speak
from tests.layout.crawl import SIZES, TEXT_SIZES, Audit, Walker, findings
from tests.screens import starts

_SIZES = {f"{width}x{height}": (width, height) for width, height in SIZES}


def parsed_arguments():
    parser = argparse.ArgumentParser("python -m tests.layout", description=__doc__)
    parser.add_argument("starts", nargs="*", default=["*"], metavar="START", help="such as title, or 'delivery:*'")
    parser.add_argument("--size", choices=_SIZES, help="default: each")
    parser.add_argument("--text", type=int, choices=TEXT_SIZES, help="default: each")
    parser.add_argument("--lang", default="en", help=f"codes, as in es,fr,zh; {PSEUDO} finds text outside the catalog")
    parser.add_argument("--show", nargs="+", metavar="STEP", help="look only at one path that a finding gave")
    parser.add_argument(
        "--pictures", type=lambda name: Path(name).absolute(), metavar="FOLDER", help="save each screen"
    )
    arguments = parser.parse_args()
    arguments.starts = [name for name in starts() if any(fnmatch.fnmatch(name, each) for each in arguments.starts)]
    if not arguments.starts:
        parser.error(f"the starts are {', '.join(starts())}")
    return arguments


def picturing(folder, prefix):
    def visit(walker, path):
        game = walker.visit(path)
        folder.mkdir(parents=True, exist_ok=True)
        return game.screenshot(folder / f"{prefix} {re.sub(r'[^A-Za-z0-9 -]', '_', ' '.join(path))[:180]}.png")

    return visit if folder else Walker.visit


def main():
    arguments = parsed_arguments()
    cases = list(
        itertools.product(
            arguments.lang.split(","),
            [arguments.size] if arguments.size else _SIZES,
            [arguments.text] if arguments.text else TEXT_SIZES,
        )
    )
    count, audit = 0, Audit()
    if arguments.show:
        audit.screens = [tuple(arguments.show)]
    for language, size, text in cases:
        speak(language)
        visit = picturing(arguments.pictures, f"{language} {size} {text}")
        # The first case finds the screens, and the others follow its paths.
        found = [] if (known := bool(audit.screens)) else list(audit.explore(arguments.starts, _SIZES[size], text))
        if known or arguments.pictures:
            found += findings(sorted(audit.screens), _SIZES[size], text, visit)
        for scene, fault, path in dict.fromkeys(found):
            count += 1
            print(f"{scene}: {fault}\t--lang {language} --size {size} --text {text} --show {shlex.join(path)}")
        print(f"{language} {size} {text}%: {len(audit.screens)} screens", flush=True)
    print(f"{count} findings")
    return bool(count)


if __name__ == "__main__":
    sys.exit(main())
