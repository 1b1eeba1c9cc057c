"""Follows the tutorial from an empty folder, as a reader would."""

import re
import shlex
from pathlib import Path

from gravelight.cli import streams
from gravelight.tui.app import GravelightApp
from tests.docs.pages import blocks

ADVENTURE = Path("adventure.toml")


def add(text):
    instruction, body = text.split("\n", 1)
    if name := re.fullmatch(r"# Save this as (\S+)", instruction):
        Path(name[1]).write_text(body, "utf-8")
        return
    lines = ADVENTURE.read_text("utf-8").split("\n")
    if instruction == "# Add this at the end of adventure.toml":
        index = len(lines)
    else:
        side, line = re.fullmatch(
            r"# Add this just (above|below) the line (.+)", instruction
        ).groups()
        assert lines.count(line) == 1, f"a reader could not tell which {line} is meant"
        index = lines.index(line) + (side == "below")
    lines.insert(index, text)
    ADVENTURE.write_text("\n".join(lines), "utf-8")


def change(diff):
    old, new = ("".join(re.findall(rf"^\{mark}(.*\n)", diff, re.M)) for mark in "-+")
    text = ADVENTURE.read_text("utf-8")
    assert text.count(old) == 1
    ADVENTURE.write_text(text.replace(old, new), "utf-8")


def test_the_tutorial_works_step_by_step(gravelight, tmp_path, monkeypatch):
    opened = []

    async def look_and_leave(pilot):
        await pilot.pause()
        await pilot.press("f2")
        opened.append(type(pilot.app.screen).__name__)
        pilot.app.exit()

    run = GravelightApp.run
    monkeypatch.setattr(streams, "require_terminal", lambda: None)
    monkeypatch.setattr(
        GravelightApp, "run", lambda app: run(app, headless=True, auto_pilot=look_and_leave)
    )
    monkeypatch.chdir(tmp_path)

    def type_in(console):
        for command, reply in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", console, re.M):
            program, *arguments = shlex.split(command)
            if program == "cd":
                monkeypatch.chdir(*arguments)
                continue
            assert program == "gravelight"
            result = gravelight(*arguments)
            printed = result.output.replace("\\", "/").strip()
            pattern = ".*".join(re.escape(part.strip("\n")) for part in reply.split("..."))
            assert re.fullmatch(pattern, printed, re.S), f"$ {command}\n{printed}"
            assert result.exit_code == bool(re.search(r": error |^failed", reply, re.M)), command

    for block in blocks("authors/tutorial.md"):
        {"console": type_in, "toml": add, "diff": change}[block.language](block.text)
    assert opened == ["AuthorPanel"]
