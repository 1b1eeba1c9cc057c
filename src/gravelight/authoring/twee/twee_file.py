"""Reads Twee 3, and the older Twee that it grew from."""

import json
import re

from gravelight.authoring.twee.passages import Note, Passage, Spot, Story, refusal

# A byte order mark turns up mid-file when files have been joined end to end.
HEADER = re.compile(r"^\ufeff?::(.*)\n?", re.MULTILINE)
_FIELDS = re.compile(r"((?:\\.|[^\[{])*+)(?:\[((?:\\.|[^\]])*+)\])?\s*(.*)")
_OLD_POSITION = re.compile(r"<-?[\d.]+, ?-?[\d.]+>$")
_ESCAPE = re.compile(r"\\(.)")
_ESCAPED_HEADER = re.compile(r"^\\(?=::)", re.MULTILINE)


def read_twee(text: str, file: str, story: Story) -> None:
    headers = list(HEADER.finditer(text))
    if not headers:
        why = "no line begins with '::'" if text.strip() else "it is empty"
        message = f"this is neither Twee nor a story from Twine 2: {why}"
        raise refusal(file, 1, message, "unreadable-file")
    before = text[: headers[0].start()]
    if before.strip():
        spot = Spot(file, before[: -len(before.lstrip())].count("\n") + 1, before.strip())
        story.notes.append(Note(spot, "this text is in no passage"))
    line = before.count("\n") + 1
    ends = [*(each.start() for each in headers[1:]), len(text)]
    for header, end in zip(headers, ends, strict=True):
        name, tags = _name_and_tags(Spot(file, line, header[1].strip()), story)
        body = _ESCAPED_HEADER.sub("", text[header.end() : end]).rstrip()
        passage = Passage(name, tags, body, file, line, line + 1)
        if name == "StoryTitle" and not story.title:
            story.title = body.strip()
        elif name == "StoryData" and not story.described_at:
            _describe(passage, story)
        else:
            story.passages.append(passage)
        line += text.count("\n", header.start(), end)


def _name_and_tags(header: Spot, story: Story) -> tuple[str, tuple[str, ...]]:
    fields = _FIELDS.match(_OLD_POSITION.sub("", header.source))
    assert fields  # every part of the pattern is optional
    name, tags, metadata = fields.groups("")
    if not name.strip():
        message = "this passage has no name; write one after '::'"
        raise refusal(header.file, header.line, message, "syntax")
    if metadata and _object(metadata) is None:
        message = f"after the name come [tags] and then JSON; '{metadata}' is neither"
        story.notes.append(Note(header, message))
    return _ESCAPE.sub(r"\1", name.strip()), tuple(_ESCAPE.sub(r"\1", tags).split())


def _describe(passage: Passage, story: Story) -> None:
    data = _object(passage.text)
    if data is None:  # the specification asks for a warning, not a refusal
        message = "StoryData is not valid JSON, so the story's format and start are guessed"
        story.notes.append(Note(passage.whole, message))
        return
    story.format, story.start = str(data.get("format") or ""), str(data.get("start") or "")
    story.described_at = passage.header


def _object(text: str) -> dict[str, object] | None:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return data if isinstance(data, dict) else None
