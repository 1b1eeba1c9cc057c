"""Finds what loads, but is read otherwise than its author surely meant."""

import re
from collections.abc import Iterator

from gravelight.core.errors import Fault
from gravelight.story.load_result import LoadResult
from gravelight.story.text_tags import tags_in
from gravelight.story.validation.expression_hints import FAIRMATH

_CONDITIONS = ("when", "if", "done")
_FOR_THE_REST = ("else", "default", "otherwise", "anything else", "*", "_")
_END = r"(?=\s*(?:$|\)|(?:and|or|else)\b))"
_NEVER = "this comparison is never true: "
# A pattern in an expression, with the fault's code and message.
_IN_EXPRESSIONS = [
    (r"(?<=[\w)])\s*%[-+]", "other-language", f"this is the remainder of a division; {FAIRMATH}"),
    (
        rf"(?:^|(?<=\()|(?<=and )|(?<=or ))clock\.hour\s*(?:[=>]=\s*24|>\s*2[34]){_END}",
        "never-true",
        f"{_NEVER}the hour runs from 0 to 23; for after midnight, write clock.day > 1",
    ),
    (
        r"clock\.weekday\s*==\s*'[a-z]+day'",
        "never-true",
        f"{_NEVER}a day's name has a capital; write it like 'Monday'",
    ),
]
_SUSPECT = re.compile(r"%[-+]|clock\.|name\s*==")
_NAME_COMPARED = re.compile(r"\b(?:actor|lead|other)\.(?:short_)?name\s*==\s*'([a-z][a-z-]*)'")
_BARE_MINUTE = re.compile(r"(?<=\}[:.])\{\s*clock\.minute\s*\}")


def misread_expressions(loaded: LoadResult) -> Iterator[Fault]:
    for path, text in loaded.written_strings:
        if not _SUSPECT.search(text) or path[0] == "words":
            continue
        is_a_sum = path[-2] in ("set", "add") and loaded.context.variables.get(str(path[-1])) is int
        is_whole = is_a_sum or path[-1] in _CONDITIONS
        for part in [range(len(text))] if is_whole else [e.expression for e in tags_in(text)]:
            for code, message, found in _in_expression(text[part.start : part.stop], loaded):
                yield loaded.fault(path, code, message, part[found.start() : found.end()])
        if found_minute := _BARE_MINUTE.search(text):
            message = "five past is printed as 5, not 05; for the time of day, write {clock.time}"
            yield loaded.fault(path, "bare-minute", message, range(*found_minute.span()))


def _in_expression(source: str, loaded: LoadResult) -> Iterator[tuple[str, str, re.Match[str]]]:
    for pattern, code, message in _IN_EXPRESSIONS:
        if found := re.search(pattern, source):
            yield code, message, found
    for found in _NAME_COMPARED.finditer(source):
        character = loaded.context.raw("characters", found[1])
        name = str(character.get("name", found[1]))
        if found[1] not in (*name.split(), name, character.get("short_name")):
            meant = f"{found[0].partition('.')[0]}.name == {name!r}"
            yield "never-true", f"{_NEVER}'{found[1]}' is an id, not a name; write {meant}", found


def misread_answers(loaded: LoadResult) -> Iterator[Fault]:
    """Check the keys under an `ask`'s `on`, which are only ever words to be typed."""
    values = {*loaded.variables, *loaded.context.vocabulary.builtins}
    for path in (path[:-1] for path, _ in loaded.written_strings if path[-1] == "ask"):
        step = loaded.written_at(path)
        if not isinstance(step.get("on"), dict):
            continue
        for key in step["on"]:
            found = re.search(r"\{\s*([\w.]+)\s*\}", key)
            if found and found[1] in values:
                message = (
                    f"braces are not filled in under 'on', so this matches the word '{found[1]}'; "
                    'keep the answer with into = "reply", and then test it with '
                    f'if = "lower(reply) == lower({found[1]})"'
                )
            elif key in _FOR_THE_REST and "other" not in step["on"]:
                message = f"this matches only the answer '{key}'; for any other, write on.other"
            else:
                continue
            at = (*path, "on", key)
            yield loaded.source_map.fault(at, message, at_key=True, code="literal-answer")
