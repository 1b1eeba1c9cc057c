"""The data of sealed play: the engine's sealed.toml, and the rule system's."""

from collections.abc import Mapping
from typing import Any, cast

from gravelight.engine.run import Run
from gravelight.engine.system import System
from gravelight.engine.system_data import SystemData

FILE = "sealed.toml"
_COMMON = SystemData("gravelight.engine")


def common(section: str) -> Mapping[str, Any]:
    found: Mapping[str, Any] = _COMMON[FILE][section]
    return found


def own(run: Run) -> Mapping[str, Any]:
    return cast(System, run.system).data[FILE]
