"""Sorts a story's passages into scenes, set-up and leftovers, and reads their markup."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from gravelight.authoring.twee.formats import Format, choose_format
from gravelight.authoring.twee.includes import Reader, widgets_in, without_widgets
from gravelight.authoring.twee.jumps import last_jump_wins
from gravelight.authoring.twee.parts import Jump, Part, silenced, terms_in, walk
from gravelight.authoring.twee.passages import Note, Passage, Spot, Story, refusal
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
# The names and tags of what Twine runs around every passage.
_BEFORE = {"PassageReady", "PassageHeader", "header"}
_AFTER = {"PassageFooter", "PassageDone", "footer"}
_NOT_SCENES = {
    *("script", "stylesheet", "widget", "header", "footer", "annotation", "Twine.private"),
    *("debug-header", "debug-footer", "debug-startup", "Twine.image", "Twine.audio"),
    *("Twine.video", "Twine.vtt"),
}


@dataclass
class Contents:
    format: Format
    start: str = ""
    scenes: dict[str, tuple[Passage, list[Part]]] = field(default_factory=dict)
    setup: list[Part] = field(default_factory=list)
    sources: dict[str, str] = field(default_factory=dict)  # of all that can be included
    partly_kept: set[Spot] = field(default_factory=set)  # noted, though their logic is imported
    details: dict[str, str] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # the author's comments on the set-up

    @property
    def everything(self) -> list[Part]:
        return [*self.setup, *(each for _, parts in self.scenes.values() for each in parts)]

    def rewrite(self, change: Callable[[list[Part]], list[Part]]) -> None:
        for parts in (self.setup, *(parts for _, parts in self.scenes.values())):
            parts[:] = change(parts)


def sort_passages(story: Story, file: str, format: str | None) -> Contents:
    notes = list(story.notes)
    with time_limit(file, 1, sum(len(each.text) for each in story.passages)):
        contents = Contents(choose_format(story, format, notes), notes=notes)
        widgets = {w.name: w for e in story.passages if "widget" in e.tags for w in widgets_in(e)}
    passages = _playable(story, contents)
    contents.sources = {name: each.text for name, each in (widgets | passages).items()}
    reader = Reader(contents.format.reader, widgets | passages)
    before, after = ([e for e in story.passages if _runs(e, side)] for side in (_BEFORE, _AFTER))
    for name, passage in passages.items():
        with time_limit(passage.file, passage.line, len(passage.text)):
            parts = reader.read(passage)
            if name != "StoryInit" and not {"init", "startup"} & {*passage.tags}:
                parts = [*reader.logic(before, passage), *parts, *reader.logic(after, passage)]
            parts = last_jump_wins(parts) if reader.markup.defers_jumps else parts
        if name == "StoryInit" or "init" in passage.tags:
            contents.setup += silenced(parts)
        elif "startup" in passage.tags:
            contents.setup += parts
        else:
            contents.scenes[name] = passage, parts
    contents.start = _start(story, contents, file)
    everything = contents.everything
    targets = (each.target for each in walk(everything) if isinstance(each, Jump))
    linked = {each.value for term in (*targets, *terms_in(everything)) for each in term.walk()}
    for name in reader.included - linked - {contents.start}:
        contents.scenes.pop(name, None)  # its words are in the passages that show it
    return contents


def _runs(passage: Passage, side: set[str]) -> bool:
    return bool(side & {passage.name, *passage.tags})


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
            passage = without_widgets(passage) if kinds == ["widget"] else passage
            if passage.text.strip():
                why = f"the {' '.join([*kinds[:1], 'passage'])} '{name}' is left out"
                if _runs(passage, _BEFORE | _AFTER):
                    why += ", but for its assignments and jumps, which run in every node"
                    contents.partly_kept.add(passage.whole)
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
