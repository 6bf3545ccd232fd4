"""Where the game keeps things. Nothing here creates a folder: the first write does."""

import os
from pathlib import Path

import platformdirs


def _home() -> Path | None:
    home = os.environ.get("CREWCART_HOME")
    return Path(home).expanduser().absolute() if home else None


def exports_folder() -> Path:
    home = _home()
    return home / "exports" if home else platformdirs.user_documents_path() / "Crewcart"


def _data_folder() -> Path:
    return _home() or platformdirs.user_data_path("Crewcart", appauthor=False)


def work_folder() -> Path:
    return _data_folder() / "work"


def languages_folder() -> Path:
    return _data_folder() / "locale"


def preferences_path() -> Path:
    return (_home() or platformdirs.user_config_path("Crewcart", appauthor=False)) / "preferences.json"
