"""A command imports only what it needs."""

import subprocess
import sys
from importlib import import_module
from pkgutil import walk_packages

import pytest

from gravelight import systems
from gravelight.engine.registry import installed_systems, vocabulary_of
from gravelight.story.validation.steps import Step

CHILL = "gravelight.systems.chill"
LIST_IMPORTS = """
import sys
from gravelight.cli.main import main
main(sys.argv[1:], standalone_mode=False)
print(*sys.modules)
"""
STORY = """
format = 1
id = "tale"
title = "Tale"
system = "chill"
start = "door"

[nodes.door]
text = "A door."
choices = [{ text = "Open it.", goto = "end", do = [%s] }]

[nodes.end]
text = "It opens."
ending = "victory"
"""


def imported_by(*arguments):
    command = [sys.executable, "-c", LIST_IMPORTS, *map(str, arguments)]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return set(output.splitlines()[-1].split())


def test_help_imports_nothing_heavy():
    imported = imported_by("--help")
    assert "gravelight.cli.commands.play" in imported
    assert not imported & {"pydantic", "textual", "rich", "gravelight.engine", CHILL}


@pytest.mark.parametrize("command", [["check"], ["playtest", "--runs", 2, "--jobs", 1]])
def test_only_the_steps_that_an_adventure_names_are_imported(tmp_path, command):
    (path := tmp_path / "tale.toml").write_text(STORY % '{ weather = "fog" }')
    imported = imported_by(*command, path)
    assert f"{CHILL}.journeys.scenery" in imported
    unused = ["steps.fight", "fight.staging", "journeys.chase", "people.appeals", "casework.tasks"]
    assert not imported & {"textual", *(f"{CHILL}.{name}" for name in unused)}
    assert not imported & {"gravelight.engine.game", "gravelight.play.playthrough"}


@pytest.mark.parametrize("system", installed_systems())
def test_every_step_is_listed_under_its_own_keyword(system):
    for module in walk_packages(systems.__path__, f"{systems.__name__}."):
        import_module(module.name)

    def descendants(kind):
        return [kind, *(more for each in kind.__subclasses__() for more in descendants(each))]

    homes = ("gravelight.engine.", f"gravelight.systems.{system}.")
    ours = [each for each in descendants(Step) if each.__module__.startswith(homes)]
    written = {each.keyword: each for each in ours if "keyword" in vars(each)}
    assert dict(vocabulary_of(system).steps) == written
