"""Reads the settings and plots: the bundled ones, and an author's own."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from gravelight.cases import part_faults
from gravelight.cases.part_files import SETTING, id_of, part_files
from gravelight.cases.parts import Lore, Plot, Setting
from gravelight.core.errors import Fault, FileRefused
from gravelight.engine.registry import vocabulary_of
from gravelight.story.sources.source import Source
from gravelight.story.validation.schema import sections
from gravelight.story.validation.tables import Problem, fault_of, read_table
from gravelight.story.vocabulary import Vocabulary

FORMAT = 1
DATA = Path(__file__).parent / "data"

T = TypeVar("T", Setting, Plot)


@dataclass(frozen=True)
class Part(Generic[T]):
    """A setting or a plot, with its file."""

    id: str
    keys: T
    source: Source
    tables: Mapping[str, Any]  # a plot's scenes, creatures and so on, as an adventure writes them


@dataclass(frozen=True)
class Shelf:
    settings: Mapping[str, Part[Setting]]
    plots: Mapping[str, Part[Plot]]

    def with_files(self, files: Iterable[Path]) -> "Shelf":
        """Add these, each in place of any with its name. Raises FileRefused, with every fault."""
        settings, plots, faults = dict(self.settings), dict(self.plots), list[Fault]()
        for path in files:
            try:
                if path.name.endswith(SETTING):
                    settings[id_of(path)] = _read_setting(path)
                else:
                    plots[id_of(path)] = _read_plot(path)
            except FileRefused as refused:
                faults += refused.faults
        if faults:
            raise FileRefused(faults)
        return Shelf(settings, plots)

    def plots_for(self, setting: Part[Setting]) -> list[Part[Plot]]:
        return [plot for plot in self.plots.values() if plot.keys.fits(setting.keys)]


@cache
def bundled() -> Shelf:
    return Shelf({}, {}).with_files(part_files(DATA))


@cache
def lore() -> Lore:
    return read_table(Lore, Source.read(DATA / "lore.toml"), None)


@cache
def frame() -> dict[str, Any]:
    """Return the pieces of adventure that every case is put together from."""
    return Source.read(DATA / "frame.toml").data


@cache
def victorian_envoys() -> dict[str, Any]:
    """Return the Victorian ready-made envoys, as an adventure's `characters`."""
    return dict(Source.read(DATA / "envoys.toml").data["characters"])


def _read_setting(path: Path) -> Part[Setting]:
    source = Source.read(path, authored=True)
    source.require_format("setting", FORMAT)
    setting = read_table(Setting, source, None)
    _refuse(source, setting, part_faults.of_setting(setting, lore()))
    return Part(id_of(path), setting, source, {})


def _read_plot(path: Path) -> Part[Plot]:
    source = Source.read(path, authored=True)
    source.require_format("plot", FORMAT)
    borrowed = sections(_vocabulary())
    tables = {key: value for key, value in source.data.items() if key in borrowed}
    own = {key: value for key, value in source.data.items() if key not in borrowed}
    plot = read_table(Plot, replace(source, data=own), None)
    _refuse(source, plot, part_faults.of_plot(plot, tables, lore(), frame()["scenes"]))
    return Part(id_of(path), plot, source, tables)


def _vocabulary() -> Vocabulary:
    return vocabulary_of(frame()["case"]["system"])


def _refuse(source: Source, part: Setting | Plot, problems: Iterator[Problem]) -> None:
    of_skills = part_faults.of_skills(part, _vocabulary().names["skills"].ids)
    if faults := [fault_of(source, each) for each in (*problems, *of_skills)]:
        raise FileRefused(faults)
