"""Sorts a story's passages into scenes, set-up and leftovers, and reads their markup."""

import re
from dataclasses import dataclass, field, replace

from gravelight.authoring.twee.harlowe import Harlowe
from gravelight.authoring.twee.markup import Markup, verbatim
from gravelight.authoring.twee.parts import If, Include, Jump, Leftover, Link, Part, silenced, walk
from gravelight.authoring.twee.passages import Note, Passage, Spot, Story, refusal
from gravelight.authoring.twee.sugarcube import SugarCube
from gravelight.authoring.twee.terms import Unsupported
from gravelight.authoring.twee.time_limit import time_limit
from gravelight.authoring.twee.variables import unused
from gravelight.core.matching import suggestion
from gravelight.core.safe_text import printable
from gravelight.story.sources.limits import MOST_NODES

DETAILS = {"StoryAuthor": "author", "StorySubtitle": "summary"}
FURNITURE = {
    *("PassageDone", "PassageFooter", "PassageHeader", "PassageReady", "StoryBanner"),
    *("StoryCaption", "StoryDisplayTitle", "StoryIncludes", "StoryInterface", "StoryMenu"),
    *("StorySettings", "StoryShare", "StoryTitle", "StoryData"),
}
_NOT_SCENES = {
    *("script", "stylesheet", "widget", "header", "footer", "annotation", "Twine.private"),
    *("debug-header", "debug-footer", "debug-startup", "Twine.image", "Twine.audio"),
    *("Twine.video", "Twine.vtt"),
}
_HARLOWE = re.compile(r"\((?:set|put|if|unless|print|display|either|go-?to|link[\w-]*):")
_DEEPEST = 40  # well within what the loader can read
_MOST_INCLUDES = 200  # in one passage; each can bring in more
_USUAL_PASSAGE = 5000  # characters; a longer one counts as several


@dataclass
class Contents:
    start: str = ""
    scenes: dict[str, tuple[Passage, list[Part]]] = field(default_factory=dict)
    setup: list[Part] = field(default_factory=list)
    details: dict[str, str] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # the author's comments on the set-up


def sort_passages(story: Story, file: str) -> Contents:
    contents = Contents(notes=list(story.notes))
    passages = _playable(story, contents)
    reader = _Reader(_format(story, contents), passages)
    for name, passage in passages.items():
        with time_limit(passage.file, passage.line, len(passage.text)):
            parts = reader.read(passage)
        if name == "StoryInit" or "init" in passage.tags:
            contents.setup += silenced(parts)
        elif "startup" in passage.tags:
            contents.setup += parts
        else:
            contents.scenes[name] = passage, parts
    contents.start = _start(story, contents, file)
    everything = [*contents.setup, *(e for _, parts in contents.scenes.values() for e in parts)]
    linked = {each.target.value for each in walk(everything) if isinstance(each, Jump)}
    for name in reader.included - linked - {contents.start}:
        contents.scenes.pop(name, None)  # its words are in the passages that show it
    return contents


def _playable(story: Story, contents: Contents) -> dict[str, Passage]:
    if len(story.passages) > MOST_NODES:
        last = story.passages[MOST_NODES]
        message = f"a story can have at most {MOST_NODES:,} passages"
        raise refusal(last.file, last.line, message, "too-large")
    passages: dict[str, Passage] = {}
    names = {each.name for each in story.passages}
    for passage in story.passages:
        name, kinds = passage.name, sorted(_NOT_SCENES.intersection(passage.tags))
        if name in DETAILS and DETAILS[name] not in contents.details:
            contents.details[DETAILS[name]] = " ".join(passage.text.split())
        elif (kinds or name in FURNITURE) and name != story.start:
            if passage.text.strip():
                why = f"the {' '.join([*kinds[:1], 'passage'])} '{name}' is left out"
                contents.notes.append(Note(passage.whole, why))
        elif first := passages.get(name):
            new = unused(name, names, " ")
            names.add(new)
            passages[new] = replace(passage, name=new)
            why = f"'{name}' is also at {first.file}:{first.line}, where links go; this is '{new}'"
            contents.notes.append(Note(passage.header, why))
        else:
            passages[name] = passage
    return passages


def _format(story: Story, contents: Contents) -> type[Markup]:
    named = story.format.lower()
    if "harlowe" in named or "sugar" in named:
        return Harlowe if "harlowe" in named else SugarCube
    if named and story.described_at:
        why = f"{story.format} is not understood: links are kept, but its code may show as text"
        contents.notes.append(Note(story.described_at, why))
    text = "\n".join(each.text for each in story.passages if "script" not in each.tags)
    return Harlowe if len(_HARLOWE.findall(text)) > text.count("<<") else SugarCube


def _start(story: Story, contents: Contents, file: str) -> str:
    scenes, named = contents.scenes, story.start.strip()
    if not scenes:
        message = "there is no passage to play, only titles, scripts or set-up"
        raise refusal(file, 1, message, "unreadable-file")
    if named in scenes:
        return named
    start = next((name for name in ("Start", "start") if name in scenes), next(iter(scenes)))
    if named and story.described_at:
        hint = suggestion(named, scenes)
        why = f"play starts at '{start}', as there is no passage '{printable(named)}'{hint}"
        contents.notes.append(Note(story.described_at, why))
    elif start.lower() != "start":
        why = f"nothing says where play starts, so it starts at the first passage, '{start}'"
        contents.notes.append(Note(scenes[start][0].header, why))
    return start


class _Reader:
    def __init__(self, markup: type[Markup], passages: dict[str, Passage]) -> None:
        self.markup = markup
        self.passages = passages
        self.included: set[str] = set()
        self.allowance = 0

    def read(self, passage: Passage) -> list[Part]:
        self.allowance, included = _MOST_INCLUDES, set(self.included)
        try:
            return self.expanded(self.markup(passage, self.passages).read(), (passage.name,), 0)
        except (RecursionError, Unsupported):
            self.included = included
            plain = SugarCube(passage, self.passages)
            links = re.findall(r"\[\[[^\[\]\n<]{1,200}\]\]", passage.text)
            return [
                Leftover(passage.whole, "this passage nests too deeply; only its links are kept"),
                verbatim(passage.name + "\n"),
                *(plain.link(Spot(passage.file, passage.line, each), each) for each in links),
            ]

    def expanded(self, parts: list[Part], within: tuple[str, ...], depth: int) -> list[Part]:
        """Return the parts, with each included passage written out in its place."""
        if depth > _DEEPEST:
            raise Unsupported
        result: list[Part] = []
        for part in parts:
            if isinstance(part, If):
                part.then = self.expanded(part.then, within, depth + 1)
                part.otherwise = self.expanded(part.otherwise, within, depth + 1)
            elif isinstance(part, Link):
                part.body = self.expanded(part.body, within, depth + 1)
            result += self.inside(part, within, depth) if isinstance(part, Include) else [part]
        return result

    def inside(self, part: Include, within: tuple[str, ...], depth: int) -> list[Part]:
        name = str(part.target.value)
        if part.target.op != "value" or name not in self.passages:
            return [Leftover(part.spot, "this is left out: it names no passage to show")]
        self.allowance -= 1 + len(self.passages[name].text) // _USUAL_PASSAGE
        if name in within or self.allowance < 0:
            return [Leftover(part.spot, "this is left out: the passages show each other too often")]
        self.included.add(name)
        parts = self.markup(self.passages[name], self.passages).read()
        return self.expanded(parts, (*within, name), depth + 1)
