"""Turns an imported story into an adventure's data and comments, for the writer."""

import textwrap
from collections.abc import Iterable
from pathlib import PurePath
from typing import Any

from gravelight.authoring.twee.passages import Note
from gravelight.authoring.twee.scenes import Choice, ImportedStory, Scene, Step
from gravelight.story import writer
from gravelight.story.sources.positions import KeyPath

MARK = "IMPORT"  # for the author to search for


def as_toml(loaded: ImportedStory) -> str:
    nodes = {scene.id: _node(scene) for scene in loaded.scenes}
    comments: dict[KeyPath, str] = {(): "\n".join(loaded.remarks)}
    for scene in loaded.scenes:
        comments["nodes", scene.id] = "\n".join(
            [*filter(None, scene.remarks), *_notes(scene.notes)]
        )
    text = writer.as_toml({**loaded.header, "vars": loaded.variables, "nodes": nodes}, comments)
    if loaded.all_notes:
        text = f"# Imported from Twine. Search for {MARK} to see what needs a look.\n\n{text}"
    return text + "".join(f"\n{writer.as_comment(note)}\n" for note in _notes(loaded.notes))


def _node(scene: Scene) -> dict[str, Any]:
    rest = _given(do=_steps(scene.do), goto=scene.goto, ending=scene.ending)
    choices = _given(choices=list(map(_choice, scene.choices)))
    return {**_given(title=scene.title), "text": scene.text, **rest, **choices}


def _choice(choice: Choice) -> dict[str, Any]:
    when = choice.when and choice.when.text
    return {"text": choice.text, **_given(when=when, do=_steps(choice.do), goto=choice.goto)}


def _given(**keys: object) -> dict[str, object]:
    return {key: value for key, value in keys.items() if value}


def _steps(steps: list[Step]) -> list[Step]:
    return [dict(_pair(key, value) for key, value in step.items()) for step in steps]


def _pair(key: str, value: Any) -> tuple[str, Any]:
    keyword, dot, variable = key.partition(".")
    if dot:
        return keyword, {variable: value}
    return key, _steps(value) if key in ("then", "else") else value


def _notes(notes: Iterable[Note]) -> list[str]:
    return [
        f"{MARK} {PurePath(note.spot.file).name}:{note.spot.line}: {note.message}\n"
        f"{textwrap.indent(note.spot.source, '  ')}".removesuffix("\n")
        for note in sorted(set(notes))
    ]
