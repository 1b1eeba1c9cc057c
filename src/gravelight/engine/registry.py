"""The installed rule systems, found through the `gravelight.systems` entry points."""

from dataclasses import replace
from functools import cache
from importlib.metadata import EntryPoints, entry_points
from importlib.resources import files
from pathlib import Path

from gravelight.core.registry import Registry
from gravelight.engine.builtins import BUILTINS
from gravelight.engine.concluding import Conclude
from gravelight.engine.improvised import FREE_FILE, free_id
from gravelight.engine.steps.flow import Ask, CallRoutine, Forget, Goto, If, Random, StayHere
from gravelight.engine.steps.party import Give, Pick, Take
from gravelight.engine.steps.shop import Buy, Sell
from gravelight.engine.steps.telling import Add, Remove, Reveal, Say, Set
from gravelight.engine.steps.visits import Back, Draw, Visit
from gravelight.engine.steps.waiting import Time
from gravelight.engine.system import System
from gravelight.story.vocabulary import LooseNames, Vocabulary

USUAL_SYSTEM = "chill"  # where none is named

_STEPS = (Say, Set, Add, Remove, Give, Take, Buy, Sell, Reveal, Pick, Time, Conclude)
_FLOW_STEPS = (If, Random, Ask, Forget, CallRoutine, Goto, StayHere, Visit, Back, Draw)


@cache
def _installed() -> EntryPoints:
    return entry_points(group="gravelight.systems")


def system_named(name: str) -> str:
    """Return an installed system's id, or raise ValueError with the nearest name."""
    return LooseNames("rule system", installed_systems()).resolve(name)


@cache
def find_system(name: str) -> System:
    system: System = _installed()[system_named(name)].load()
    return system


def free_adventures() -> dict[str, str]:
    """Map the id of each installed system's free game to the system's."""
    return {free_id(name): name for name in installed_systems()}


def free_file(name: str) -> Path | None:
    """Return the adventure in which a system is played freely, if it has one."""
    package = type(find_system(name)).__module__.rpartition(".")[0]
    path = Path(str(files(package) / "data" / FREE_FILE)) if package else None
    return path if path and path.is_file() else None


def installed_systems() -> list[str]:
    return sorted(_installed().names)


def vocabulary_of(name: str) -> Vocabulary:
    """Return a system's vocabulary, with the steps and built-ins that every system has."""
    return with_common_words(find_system(name).vocabulary)


def with_common_words(own: Vocabulary) -> Vocabulary:
    steps = {step.keyword: step for step in (*_STEPS, *_FLOW_STEPS)}
    return replace(own, steps=Registry(steps, own.steps), builtins={**BUILTINS, **own.builtins})
