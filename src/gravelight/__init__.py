"""Gravelight. The names in `__all__` are the public API; every submodule is private."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gravelight.core.errors import GravelightError
    from gravelight.engine.game import Game
    from gravelight.storage.library import load_adventure

__all__ = ["Game", "GravelightError", "load_adventure"]

_HOMES = {
    "Game": "engine.game",
    "GravelightError": "core.errors",
    "load_adventure": "storage.library",
}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `gravelight --help` need not wait for pydantic.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
