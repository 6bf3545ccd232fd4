"""Plays every case of Freight's claims. Prints each miss, then the range of each figure."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product

from tests.freight import claims
from tests.freight.claims import NAMES

CREWS = (1, 2, 3, 4)
_MISSES_ALLOWED = {"human": 0.1, "two-keys": 0.1}


def cases(seeds):
    return {
        "worked": (claims.worked, product(NAMES, CREWS)),
        "idle": (
            claims.idle,
            [(name, crew, seat + 1) for name in NAMES[2:] for crew in CREWS[1:] for seat in range(crew)],
        ),
        "ram": (claims.ram, product(NAMES, CREWS)),
        "soft-ram": (claims.ram, product(NAMES, [2], [100.0])),
        "human": (claims.human, product(NAMES[:3], CREWS, range(seeds // 10))),
        "two-keys": (claims.human, product(NAMES[:3], [4], range(seeds // 10), [2])),
        "company": (
            claims.company,
            [(n, 2 + i % 3, p) for i, n in enumerate(NAMES) for p in ("clumsy", "contrary", "mess")],
        ),
        "by-ear": (claims.by_ear, product(NAMES)),
        "shift": (claims.shift, [(seed, CREWS[seed % 4]) for seed in range(seeds)]),
    }


def tried(claim, case, verbose):
    try:
        found = claim(*case)
    except AssertionError as miss:
        print(f"MISS {claim.__name__}{case}: {miss}", flush=True)
        return None
    if verbose:
        print(f"{claim.__name__}{case}: {', '.join(f'{key} {value:.4g}' for key, value in found.items())}", flush=True)
    return found


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.freight", description=__doc__)
    parser.add_argument("claims", nargs="*", metavar="CLAIM", help=f"any of {', '.join(cases(0))} (default: all)")
    parser.add_argument("--seeds", type=int, default=100, help="shifts to play; a tenth as many tries by late crews")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--verbose", action="store_true", help="print every case's figures as they come")
    arguments = parser.parse_args()
    table, failed = cases(arguments.seeds), False
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for name in arguments.claims or table:
            claim, each = table[name][0], list(table[name][1])
            held = [found for found in pool.map(partial(tried, claim, verbose=arguments.verbose), each) if found]
            spans = [(key, [found[key] for found in held]) for key in (held[0] if held else ())]
            ranges = ", ".join(f"{key} {min(values):.3g} to {max(values):.3g}" for key, values in spans)
            print(f"{name}: {len(held)} of {len(each)}; {ranges}", flush=True)
            failed |= len(each) - len(held) > _MISSES_ALLOWED.get(name, 0) * len(each)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
