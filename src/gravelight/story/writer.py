"""Writes an adventure's data as TOML, laid out as the bundled adventures are."""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping
from datetime import date, time
from typing import Any

from gravelight.core.safe_text import printable
from gravelight.core.spacing import between_unspaced
from gravelight.story.sources.positions import KeyPath
from gravelight.story.text_tags import layout_tags

WIDTH = 100
_HELD_SPACE = "\0"  # stands for a space at which no line may end
_PROSE_KEYS = ("text", "again", "say")


def as_toml(data: Mapping[str, Any], comments: Mapping[KeyPath, str] = {}) -> str:
    """Write `data`, which is what a TOML reader would give. Prose is wrapped.

    `comments` go under the header of the entry at that path, and that of () after the top keys.
    """
    sections = {key: value for key, value in data.items() if isinstance(value, dict)}
    top = {key: value for key, value in data.items() if key not in sections}
    blocks = ["\n".join(_pairs(top)), as_comment(comments.get((), ""))]
    for section, entries in sections.items():
        if section == "vars":
            blocks += ["\n".join(["[vars]", *_pairs(entries, wrap=False)])] if entries else []
            continue
        for id, entry in entries.items():
            name, keys = f"{_key(section)}.{_key(id)}", dict(entry)
            choices = keys.pop("choices") if _are_tables(keys.get("choices")) else ()
            lines = [f"[{name}]", as_comment(comments.get((section, id), "")), *_pairs(keys)]
            blocks.append("\n".join(filter(None, lines)))
            blocks += ("\n".join([f"[[{name}.choices]]", *_pairs(e, wrap=False)]) for e in choices)
    return "\n\n".join(filter(None, blocks)) + "\n"


def _are_tables(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(e, dict) for e in value)


def as_comment(text: str) -> str:
    return "\n".join(f"# {line}".rstrip() for line in printable(text).splitlines())


def _pairs(table: Mapping[str, Any], indent: str = "", *, wrap: bool = True) -> Iterator[str]:
    """Yield `key = value` for each key. A table within it is written with dots: set.lit = true."""
    for key, value in table.items():
        if isinstance(value, dict) and value:
            yield from (f"{_key(key)}.{pair}" for pair in _pairs(value, indent, wrap=False))
        elif wrap and key in _PROSE_KEYS and isinstance(value, str):
            yield f"{key} = {_prose(value, indent and indent + '  ')}"
        else:
            yield f"{_key(key)} = {_value(value, indent)}"


def _key(key: str) -> str:
    return key if re.fullmatch("[A-Za-z0-9_-]+", key) else _value(key, "")


def _value(value: object, indent: str) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(_pairs(value, indent)) + " }"
    if isinstance(value, list):
        items = [_value(each, indent + "  ") for each in value]
        line = f"[{', '.join(items)}]"
        if "\n" not in line and len(line) <= (WIDTH // 3 if indent else WIDTH - len("do = ")):
            return line
        return "[\n" + "".join(f"{indent}  {each},\n" for each in items) + f"{indent}]"
    if isinstance(value, date | time | float):
        return str(value)
    # JSON's strings, numbers and truths are TOML's too.
    return json.dumps(printable(value) if isinstance(value, str) else value, ensure_ascii=False)


def _prose(text: str, indent: str) -> str:
    if not re.search('["\n]', text) and len(indent + text) <= WIDTH - len('{ say = "" },'):
        return _value(text, indent)
    safe = printable(text).replace("\\", "\\\\").replace('"""', '""\\"')
    if layout_tags(text):  # its line ends and spaces count
        return f'"""\n{safe}\n{indent}"""'
    wrapper = textwrap.TextWrapper(
        WIDTH, indent, indent, break_long_words=False, break_on_hyphens=False
    )
    # Within Chinese or Japanese a line end is no space, so neither may turn into the other.
    joined = re.sub(between_unspaced("\n"), "", safe)
    held = re.sub(between_unspaced(" "), _HELD_SPACE, joined)
    body = "\n\n".join(map(wrapper.fill, held.split("\n\n"))).replace(_HELD_SPACE, " ")
    # A backslash at the end of a line is doubled by now, so it joins no lines.
    return f'"""\n{body}\n{indent}"""'
