"""Help, the version, and completion in a shell."""

import shlex
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import click
import pytest
from click.shell_completion import ShellComplete

from gravelight.cli.main import main

WITHOUT_THE_APP = """
import sys
from gravelight.cli.main import main
for line in sys.argv[1:]:
    assert not main(line.split(), standalone_mode=False), line
assert "textual" not in sys.modules
"""


def commands(group=main, path=()):
    yield path
    context = click.Context(group)
    for name in group.list_commands(context) if isinstance(group, click.Group) else ():
        yield from commands(group.get_command(context, name), (*path, name))


def offers(line):
    *words, typed = line.split(" ")
    found = ShellComplete(main, {}, "gravelight", "").get_completions(words, typed)
    return [each.value if each.type == "plain" else f"<{each.type}>" for each in found]


@pytest.mark.parametrize("path", list(commands()), ids=" ".join)
def test_each_command_has_examples_that_it_would_accept(gravelight, path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("old-saves").mkdir()
    Path("my-parts").mkdir()
    monkeypatch.setattr(click.Command, "invoke", lambda command, context: None)
    _, heading, examples = gravelight(*path, "--help").output.partition("Examples:\n")
    assert heading
    for example in examples.splitlines():
        program, *words = shlex.split(example.partition(" >")[0])
        assert (program, tuple(words[: len(path)])) == ("gravelight", path)
        assert gravelight(*words).exit_code == 0


def test_the_version(gravelight):
    assert gravelight("--version").output.endswith(f"version {version('gravelight')}\n")


def test_tab_offers_commands_adventures_saves_characters_and_systems(gravelight, door, tmp_path):
    gravelight("play", door, "--plain", typed="1\n/save By the door\n")
    gravelight("create", "--random", "--seed", 3)
    assert offers("pl") == ["play", "playtest"]
    for command in ("play", "check", "graph", "export", "playtest"):
        assert offers(f"{command} war") == ["<file>", "warwick-house"]
    assert offers("play ./") == ["<file>"]
    assert offers("play --load ") == offers("flow ") == ["<file>", "autosave", "by-the-door"]
    assert gravelight("play", "--load", "by-the-door", "--plain").exit_code == 0
    assert offers(f"--saves {tmp_path} play --load ") == ["<file>"]
    assert offers("roster sheet o") == ["odile-ingram"]
    assert offers("new x --system ch") == ["chill"]


def test_the_script_completes_in_bash():
    script = """
        eval "$(gravelight completion bash)"
        COMP_WORDS=(gravelight play warw) COMP_CWORD=2
        _gravelight_completion gravelight
        echo "${COMPREPLY[@]}"
    """
    env = {"PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin"}
    done = subprocess.run(["bash", "-c", script], env=env, capture_output=True, text=True)
    assert done.stdout == "warwick-house\n"


def test_only_the_app_imports_textual(tmp_path):
    lines = [
        *("new tale", "check tale --deep", "graph tale", "test tale", "schema", "--plain"),
        *("playtest tale --runs 1 --jobs 1", "export tale -o a.twee", "import a.twee -o again"),
        *("create --random", "create --plain", "roster", "roster train --plain", "completion zsh"),
        *(
            "pack tale",
            "case -o tonight",
            "play tale --plain",
            "freeplay --plain",
            "run a.flow.toml --save a.save.toml",
            "flow a.save.toml -o b.flow.toml",
        ),
    ]
    (tmp_path / "a.flow.toml").write_text('format = 1\nadventure = "tale"')
    command = [sys.executable, "-c", WITHOUT_THE_APP, *lines]
    done = subprocess.run(command, cwd=tmp_path, input="", capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    untried = {"serve", "lsp", "publish"}  # which run for ever, or need the network
    assert {line.split()[0] for line in lines} > {e[0] for e in commands() if e} - untried
