"""Brings the catalogs up to date with the source, compiles them, and lists what a translator still has to do."""

import sys

from tests.languages import catalogs

catalogs.update()
found = [f"{path.name}: {fault}" for path in catalogs.translations() for fault in catalogs.faults(catalogs.read(path))]
print(*found, f"{len(catalogs.extracted())} messages, {len(found)} faults", sep="\n")
sys.exit(bool(found))
