"""Turns an imported story into an adventure's data and comments, for the writer."""

import textwrap
from collections.abc import Iterable
from pathlib import PurePath
from typing import Any

from gravelight.authoring.twee.passages import Note
from gravelight.authoring.twee.scenes import Choice, ImportedStory, Scene
from gravelight.story import writer
from gravelight.story.sources.positions import KeyPath

MARK = "IMPORT"  # for the author to search for


def as_toml(imported: ImportedStory) -> str:
    nodes = {scene.id: _node(scene) for scene in imported.scenes}
    comments: dict[KeyPath, str] = {(): "\n".join(imported.remarks)}
    for scene in imported.scenes:
        comments["nodes", scene.id] = "\n".join(
            [*filter(None, scene.remarks), *_notes(scene.notes)]
        )
    tables = {"vars": _plain(imported.variables), "routines": imported.routines, "nodes": nodes}
    text = writer.as_toml({**imported.header, **tables}, comments)
    if imported.all_notes:
        text = f"# Imported from Twine. Search for {MARK} to see what needs a look.\n\n{text}"
    return text + "".join(f"\n{writer.as_comment(note)}\n" for note in _notes(imported.notes))


def _plain(value: object) -> object:
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return list(value) if isinstance(value, tuple) else value


def _node(scene: Scene) -> dict[str, Any]:
    rest = _given(again=scene.again, do=scene.do, goto=scene.goto, ending=scene.ending)
    choices = _given(choices=list(map(_choice, scene.choices)))
    return {**_given(title=scene.title), "text": scene.text, **rest, **choices}


def _choice(choice: Choice) -> dict[str, Any]:
    when = choice.when and choice.when.text
    return {"text": choice.text, **_given(when=when, do=choice.do, goto=choice.goto)}


def _given(**keys: object) -> dict[str, object]:
    return {key: value for key, value in keys.items() if value}


def _notes(notes: Iterable[Note]) -> list[str]:
    return [
        f"{MARK} {PurePath(note.spot.file).name}:{note.spot.line}: {note.message}\n"
        f"{textwrap.indent(note.spot.source, '  ')}".removesuffix("\n")
        for note in sorted(set(notes))
    ]
