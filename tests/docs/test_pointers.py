"""Whatever a page points to is there: another page, a heading, a module."""

import re

import pytest

from gravelight.engine.registry import installed_systems
from gravelight.storage.library import bundled
from tests.docs.pages import DOCS, ROOT, prose, read

README = ROOT / "README.md"
PAGES = [README, ROOT / "saves/README.md", *sorted(DOCS.rglob("*.md"))]
SOURCE = ROOT / "src/gravelight"


def links(page):
    """Each as a file and an anchor."""
    text = re.sub(r"`[^`]+`", "", prose(page.read_text("utf-8")))
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text)
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in found]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page.read_text("utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def paths_in(text):
    return re.findall(r"`([\w/]+(?:\.py|\.toml|/))`", prose(text))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_resolves(page):
    assert [file for file, _ in links(page) if not file.exists()] == []
    assert [(file, at) for file, at in links(page) if at and at not in anchors(file)] == []


def test_every_page_is_within_two_links_of_the_readme():
    near = {file for file, _ in links(README) if file.suffix == ".md"}
    assert (
        set(DOCS.rglob("*.md")) - near - {file for each in near for file, _ in links(each)} == set()
    )


def test_the_index_lists_every_page():
    index = DOCS / "README.md"
    assert set(DOCS.rglob("*.md")) - {file for file, _ in links(index)} == {index}


def test_every_page_that_the_source_names_exists():
    files = [path for path in SOURCE.rglob("*") if path.suffix in (".py", ".toml")]
    text = "".join(path.read_text("utf-8") for path in files)
    named = set(re.findall(r"\bdocs/[\w/-]+\.md", text))
    assert named
    assert [each for each in named if not (ROOT / each).exists()] == []


def test_the_readme_names_every_system_and_adventure():
    named = re.findall(r"`([\w-]+)`", prose(README.read_text("utf-8")))
    assert {*installed_systems(), *bundled()} - set(named) == set()


@pytest.mark.parametrize("system", installed_systems())
def test_every_module_in_a_rulebooks_table_exists(system):
    """A bare name may be in the folder of the path before it."""
    home, missing = SOURCE / "systems" / system, []
    page = read(f"maintainers/{system}-rulebook.md")
    rows = [paths_in(line) for line in page.splitlines() if line.startswith("|")]
    for row in rows:
        folder = home
        for name in row:
            if (home / name).exists():
                folder = (home / name).parent
            elif not (folder / name).exists():
                missing.append(name)
    assert sum(map(bool, rows)) >= 10
    assert missing == []


def test_every_path_in_the_architecture_exists():
    general, chill = read("maintainers/architecture.md").split("## A rule system's files")
    for text, home in ((general, SOURCE), (chill, SOURCE / "systems/chill")):
        paths = paths_in(text)
        assert paths
        homes = (home, SOURCE, ROOT)
        assert [each for each in paths if not any((at / each).exists() for at in homes)] == []
