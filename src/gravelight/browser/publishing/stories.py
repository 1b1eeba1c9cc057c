"""An adventure's files as a page holds them: in UTF-8, in the folder of bundled adventures."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from gravelight.browser.publishing.contents import PACKAGES, own_systems
from gravelight.core.errors import GravelightError
from gravelight.core.safe_text import slug
from gravelight.engine.registry import system_named, vocabulary_of
from gravelight.story.loader import load, load_with_faults
from gravelight.story.sources.paths import MAIN_FILE
from gravelight.story.sources.providers import Memory
from gravelight.story.validation.schema import Header


@dataclass(frozen=True)
class Story:
    header: Header
    texts: dict[str, str]  # by their paths from the main file's folder

    @classmethod
    def read(cls, path: Path) -> "Story":
        """Read the files that the adventure loads, and no others. Raises GravelightError."""
        loaded = load_with_faults(path, vocabulary_of)
        header, (main, *included) = loaded.adventure().header, loaded.files
        if system_named(header.system) not in own_systems():
            why = f"its rule system, {header.system}, is from another package"
            raise GravelightError(f"cannot publish {header.title}: {why}")
        folder = Path(main.name).parent
        texts = {Path(each.name).relative_to(folder).as_posix(): each.text for each in included}
        texts[MAIN_FILE] = main.text
        load(Path(MAIN_FILE), vocabulary_of, Memory(texts))  # as the page will
        return cls(header, texts)

    @property
    def system(self) -> str:
        return system_named(self.header.system)

    @property
    def folder(self) -> str:
        """Its id, by which saves find it, unless no folder can be called that."""
        id = self.header.id
        return f"story-{slug(id)}" if "/" in id or id.startswith(".") else id


def files_of(stories: Sequence[Story]) -> dict[str, bytes]:
    folders = [each.folder for each in stories]
    if twice := next((each for each in stories if folders.count(each.folder) > 1), None):
        raise GravelightError(f"two of these adventures have the id '{twice.header.id}'")
    return {
        f"{PACKAGES}gravelight/adventures/{story.folder}/{path}": text.encode()
        for story in stories
        for path, text in story.texts.items()
    }
