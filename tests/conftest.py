import gc
import os
from functools import cache
from itertools import count
from textwrap import dedent

import pytest
from click.testing import CliRunner
from hypothesis import settings

from gravelight import Game, load_adventure
from gravelight.cli.main import main
from gravelight.storage import library
from gravelight.story.loader import load

pytest_plugins = ["pytester"]
os.environ.pop("NO_COLOR", None)  # it would change every screen's snapshot
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")

_folders = count()
HEADER = 'format = 1\nid = "tiny"\ntitle = "Tiny"\nsystem = "{}"\nstart = "start"\n'
_GARBAGE_THRESHOLD = 200_000  # as the command line sets it
_BUNDLED = frozenset(library.bundled().values())
_load_once = cache(load)


def _load(path, vocabulary_of):
    """Load each bundled adventure once a process. Nothing can change one that is loaded."""
    return (_load_once if path in _BUNDLED else load)(path, vocabulary_of)


def pytest_configure():
    gc.set_threshold(_GARBAGE_THRESHOLD)
    library.load = _load


def pytest_collection_modifyitems(items):
    """Put the app's tests first. They mostly wait, so one worker takes them while the rest work."""
    items.sort(key=lambda item: not item.nodeid.startswith("tests/tui/"))


def pytest_collection_finish():
    gc.collect()
    gc.freeze()  # the modules and tests stay to the end, so the collector need not walk them


def pytest_runtest_setup():
    gc.set_threshold(_GARBAGE_THRESHOLD, 10, 10)  # an app lowers it for the whole process


@pytest.fixture
def tmp_path(tmp_path_factory):
    """pytest's own lists every earlier test's folder to number the next, thousands of times."""
    return tmp_path_factory.mktemp(f"test-{next(_folders)}", numbered=False)


@pytest.fixture(autouse=True)
def saves_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAVELIGHT_SAVES", str(tmp_path / "saves"))
    return tmp_path / "saves"


@pytest.fixture
def write_story(tmp_path):
    """Writes an adventure that starts at the node `start`. Its body begins on line 6."""

    def write(body, system="chill"):
        path = tmp_path / "adventure.toml"
        path.write_text(HEADER.format(system) + dedent(body).lstrip("\n"), encoding="utf-8")
        return path

    return write


@pytest.fixture
def start(write_story):
    def begin(body, party=("paul-wysocki",), seed=1, system="chill", **dice):
        return Game.start(load_adventure(write_story(body, system)), party, seed=seed, **dice)

    return begin


@pytest.fixture
def gravelight():
    def invoke(*arguments, typed=None):
        return CliRunner().invoke(main, list(map(str, arguments)), typed, catch_exceptions=False)

    return invoke


@pytest.fixture(scope="session")
def _four_towns(tmp_path_factory):
    from gravelight.cases.shelf import DATA, Shelf

    folder = tmp_path_factory.mktemp("parts")
    text = (DATA / "settings" / "skerrow.setting.toml").read_text(encoding="utf-8")
    eras = {"Arden": "victorian", "Brough": "victorian", "Corve": "modern", "Dunn": "modern"}
    for town, era in eras.items():
        own = text.replace("Skerrow", town).replace('"victorian"', f'"{era}"')
        (folder / f"{town.lower()}.setting.toml").write_text(own, encoding="utf-8")
    plots = [DATA / "plots" / f"{each}.plot.toml" for each in ("lodger", "unclaimed")]
    return Shelf({}, {}).with_files([*sorted(folder.iterdir()), *plots])


@pytest.fixture
def four_towns(_four_towns, monkeypatch):
    """Gives the library two settings an era and two plots, and skips the slow check of a case."""
    monkeypatch.setattr("gravelight.cases.campaign.bundled", lambda: _four_towns)
    monkeypatch.setattr("gravelight.cases.writing.findings_in", lambda case: [])
    return _four_towns
