"""Writes a draft as TOML, laid out as our own adventures are."""

import json
import re
import textwrap
from collections.abc import Iterator
from pathlib import PurePath

from gravelight.authoring.twee.passages import Note
from gravelight.authoring.twee.scenes import Choice, Draft, Scene, Step
from gravelight.core.names import printable

WIDTH = 100
MARK = "IMPORT"  # for the author to search for


def as_toml(draft: Draft) -> str:
    blocks = [[f"{key} = {_value(value)}" for key, value in draft.header.items()]]
    if draft.all_notes:
        blocks.insert(0, [f"# Imported from Twine. Search for {MARK} to see what needs a look."])
    if draft.remarks:
        blocks.append([*_comment("\n".join(draft.remarks))])
    if draft.variables:
        blocks.append(["[vars]", *(f"{k} = {_value(v)}" for k, v in draft.variables.items())])
    for scene in draft.scenes:
        is_bare = re.fullmatch("[A-Za-z0-9_-]+", scene.id)
        table = f"nodes.{scene.id if is_bare else _value(scene.id)}"
        blocks.append([f"[{table}]", *_scene(scene)])
        blocks += ([f"[[{table}.choices]]", *_choice(each)] for each in scene.choices)
    blocks += ([*_note(each)] for each in sorted(set(draft.notes)))
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def _scene(scene: Scene) -> Iterator[str]:
    for remark in scene.remarks:
        yield from _comment(remark)
    for note in sorted(set(scene.notes)):
        yield from _note(note)
    if scene.title:
        yield f"title = {_value(scene.title)}"
    yield f"text = {_prose(scene.text)}"
    yield from _doings(scene.do, scene.goto)
    if scene.ending:
        yield f"ending = {_value(scene.ending)}"


def _choice(choice: Choice) -> Iterator[str]:
    yield f"text = {_value(choice.text)}"
    if choice.when:
        yield f"when = {_value(choice.when.text)}"
    yield from _doings(choice.do, choice.goto)


def _doings(steps: list[Step], goto: str) -> Iterator[str]:
    if steps:
        yield f"do = {_steps(steps, '')}"
    if goto:
        yield f"goto = {_value(goto)}"


def _steps(steps: list[Step], indent: str) -> str:
    tables = [_step(each, indent + "  ") for each in steps]
    line = f"[{', '.join(tables)}]"
    if "\n" not in line and len(line) <= (WIDTH // 3 if indent else WIDTH - len("do = ")):
        return line
    return "[\n" + "".join(f"{indent}  {each},\n" for each in tables) + f"{indent}]"


def _step(step: Step, indent: str) -> str:
    def written(key: str) -> str:
        if key in ("then", "else"):
            return _steps(step[key], indent)
        return _prose(step[key], indent + "  ") if key == "say" else _value(step[key])

    return "{ " + ", ".join(f"{key} = {written(key)}" for key in step) + " }"


def _value(value: object) -> str:
    """JSON's strings, whole numbers and truths are TOML's too."""
    return json.dumps(printable(value) if isinstance(value, str) else value, ensure_ascii=False)


def _prose(text: str, indent: str = "") -> str:
    if not re.search('["\n]', text) and len(indent + text) <= WIDTH - len('{ say = "" },'):
        return _value(text)
    safe = printable(text).replace("\\", "\\\\").replace('"""', '""\\"')
    wrapper = textwrap.TextWrapper(
        WIDTH, indent, indent, break_long_words=False, break_on_hyphens=False
    )
    body = "\n\n".join(wrapper.fill(each) for each in safe.split("\n\n"))
    # A backslash at the end of a line is doubled by now, so it joins no lines.
    return f'"""\n{body}\n{indent}"""'


def _note(note: Note) -> Iterator[str]:
    spot = note.spot
    yield from _comment(f"{MARK} {PurePath(spot.file).name}:{spot.line}: {note.message}")
    yield from _comment(textwrap.indent(spot.source, "  "))


def _comment(text: str) -> Iterator[str]:
    return (f"# {line}".rstrip() for line in printable(text).splitlines())
