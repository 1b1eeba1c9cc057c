"""Works out which adventure each open file belongs to, and keeps that adventure checked."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from gravelight.authoring.check.checker import faults_between_tables
from gravelight.authoring.check.report import Finding, findings
from gravelight.authoring.lsp.buffers import Buffers
from gravelight.authoring.lsp.documents import Document
from gravelight.core.errors import FileRefused
from gravelight.engine.registry import installed_systems, system_named, vocabulary_of
from gravelight.story.load_result import LoadResult
from gravelight.story.loader import load_with_faults
from gravelight.story.sources.paths import IncludeSearch, is_a_main_file, may_be_of_a_story

# A file with three of these is an adventure, so that it stays one while the fourth is retyped.
_TELLING_KEYS = {"format", "system", "start", "nodes"}


class Project:
    """One adventure: its faults now, and the last load that got as far as its names."""

    def __init__(self, main: Path, buffers: Buffers) -> None:
        self.main, self.buffers = main, buffers
        self.findings: list[Finding] = []
        self.loaded: LoadResult | None = None
        self.is_readable = False  # whether `loaded` is of the files as they are now
        self.files: list[Path] = []

    def check(self) -> None:
        try:
            loaded = load_with_faults(self.main, vocabulary_of, self.buffers)
        except FileRefused as refused:
            self.findings, self.is_readable = findings(refused.faults), False
            files = [self.main, *self.files, *_included(self.main, self.buffers)]
        else:
            self.findings = findings([*loaded.faults, *faults_between_tables(loaded)])
            self.loaded, self.is_readable = loaded, True
            files = [Path(each.name) for each in loaded.files]
        self.files = list(dict.fromkeys(map(self.buffers.real, files)))

    def documents(self) -> list[Document]:
        return list(map(self.buffers.document, self.files))

    def system(self) -> str:
        """Return the rule system that it names, or last named, or else the first installed."""
        last = self.loaded.files[0].data["system"] if self.loaded else installed_systems()[0]
        with suppress(ValueError):
            return system_named(self.buffers.document(self.main).value("system"))
        return system_named(last)


class Projects:
    """The adventures that have a file open."""

    def __init__(self, buffers: Buffers) -> None:
        self.buffers = buffers
        self.all: list[Project] = []

    def holding(self, path: Path) -> Project | None:
        return next((each for each in self.all if path in each.files), None)

    def update(self, changed: Collection[Path]) -> None:
        """Check again whatever these files may bear on."""
        for project in self.all:
            if any(each.is_relative_to(project.main.parent) for each in changed):
                project.check()
        self.all = list(filter(self._is_wanted, self.all))
        for path in self.buffers.texts:
            if not self.holding(path) and (main := self._main_of(path)) and not self.holding(main):
                self.all.append(Project(main, self.buffers))
                self.all[-1].check()

    def _is_wanted(self, project: Project) -> bool:
        if self.buffers.texts.keys().isdisjoint(project.files):
            return False
        is_half_typed = any(each.code in ("syntax", "duplicate-key") for each in project.findings)
        return is_half_typed or self._is_an_adventure(project.main)

    def _main_of(self, path: Path) -> Path | None:
        if self._is_an_adventure(path):
            return path
        for folder in path.parents:
            names = (
                each for each in self.buffers.names_in(folder) if each.lower().endswith(".toml")
            )
            for main in sorted((folder / each for each in names), key=is_a_main_file, reverse=True):
                if self._is_an_adventure(main) and path in _included(main, self.buffers):
                    return self.buffers.real(main)
        return None

    def _is_an_adventure(self, path: Path) -> bool:
        if not may_be_of_a_story(path, self.buffers):
            return False
        if is_a_main_file(path):
            return True
        document = self.buffers.document(path)
        is_worth_scanning = sum(key in document.text for key in _TELLING_KEYS) >= 3
        return is_worth_scanning and len(_TELLING_KEYS.intersection(document.keys_of(()))) >= 3


def _included(main: Path, buffers: Buffers) -> Iterator[Path]:
    """Yield the files that a main file includes, even if it has a syntax error."""
    search = IncludeSearch(main.parent, buffers)
    for piece in buffers.document(main).pieces:
        if piece.path[:1] == ("include",) and not piece.is_key:
            with suppress(ValueError):
                yield from map(buffers.real, search.files(piece.text))
