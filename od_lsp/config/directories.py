"""Where od-lsp keeps things. docs/configuration.md names these for users."""

import os
from pathlib import Path

import platformdirs

_APP = "od-lsp"


def data_directory() -> Path:
    return _override("OD_DATA_DIR") or platformdirs.user_data_path(_APP, appauthor=False)


def config_directory() -> Path:
    return _override("OD_CONFIG_DIR") or platformdirs.user_config_path(_APP, appauthor=False)


def cache_directory() -> Path:
    return _override("OD_CACHE_DIR") or platformdirs.user_cache_path(_APP, appauthor=False)


def _override(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).absolute() if value else None
