"""Finds what will be printed as it stands, though its author surely meant it to do something."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from gravelight.core.errors import Fault
from gravelight.core.matching import loose
from gravelight.story.load_result import LoadResult
from gravelight.story.sources.other_languages import found_in_text
from gravelight.story.sources.positions import KeyPath
from gravelight.story.sources.strings import strings_in
from gravelight.story.text_tags import tags_in
from gravelight.story.validation.tables import Table
from gravelight.story.validation.text import Text

_MARK = re.compile(r"[{$~>\[\]<(*]")  # whatever `_SUSPECT` finds has one, and this is quicker
_SUSPECT = re.compile(r"[{$~]|->|\[\[|<<|\([a-z-]+:|^\s*\*[a-z]|[<\[]/|/\]|<br", re.MULTILINE)
_BRACES = re.compile(r"\{\s*(?P<word>[^\W\d][\w.]*)(?P<rest>[^{}]*)\}")
_DOUBLED = re.compile(r"\{\{\s*(?P<word>[^\W\d][\w.]*)\s*\}\}")
_QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")
_DOLLAR = re.compile(r"\$(?P<marks>!{0,2})\{\s*(?P<word>[^\W\d][\w.]*)\s*\}")
_TAG = re.compile(r"\{\s*(?:if\s|end if\s*\}|(?:sequence|cycle|shuffle)\s*:)")

Written = tuple[KeyPath, str]
Slip = tuple[str, str, range]  # a code, a message, and the part of the text


def printed_as_written(loaded: LoadResult) -> Iterator[Fault]:
    reader = _Reader(loaded)
    main = loaded.files[0].data
    header = {key: main[key] for key in main.keys() - loaded.context.written.keys()}
    yield from reader.faults((), _suspects(strings_in(header)), loaded.header)
    for entry, suspects in groupby(_suspects(loaded.written_strings), lambda each: each[0][:2]):
        section, id = map(str, entry)
        if section == "words":  # its braces are its own, and have been checked at load
            continue
        raw = loaded.context.written[section][id]
        table = loaded.tables[section].get(id) if section in loaded.tables else raw
        yield from reader.faults(entry, suspects, raw if section == "vars" and not table else table)


def _suspects(strings: Iterable[Written]) -> Iterator[Written]:
    return ((path, text) for path, text in strings if _MARK.search(text) and _SUSPECT.search(text))


class _Reader:
    def __init__(self, loaded: LoadResult) -> None:
        self.loaded = loaded
        self.values = {*loaded.variables, *loaded.context.vocabulary.builtins}
        self.copies = {id for _, id in loaded.source_map.originals}  # named for their values
        self.nodes = set(map(loose, loaded.tables["nodes"]))

    def faults(self, entry: KeyPath, suspects: Iterable[Written], table: object) -> Iterator[Fault]:
        """Look through an entry's suspect texts. The compiled `table` says what is prose."""
        words = list(_words_in(table))
        prose = {each.source for each in words if isinstance(each, Text)}
        plain = {"".join(each.split()) for each in words if isinstance(each, str)}
        values = self.values | self.loaded.context.arguments.get(entry, {}).keys()
        for path, text in suspects:
            if text in prose:
                slips = [*_in_quotes(text, values), *self._other_languages(text)]
                slips += self._dollars(text, entry)
            elif path[-2:-1] in (("with",), ("params",)) or text in self.copies:
                continue  # a parameter's value is filled in where it is shown
            elif "".join(text.split()) in plain:
                key = next(each for each in reversed(path) if isinstance(each, str))
                slips = list(_in_plain_words(text, values, key))
            else:
                continue
            for code, message, part in slips:
                yield self.loaded.source_map.fault(path, message, near=part, code=code)

    def _dollars(self, text: str, entry: KeyPath) -> Iterator[Slip]:
        """Find ChoiceScript's ${name}. Before a number, the sign is taken to be money."""
        context = self.loaded.context
        firsts = {**self.loaded.variables, **context.arguments.get(entry, {})}
        tags = {tag.start for tag in tags_in(text) if tag.kind == "value"} if "$" in text else ()
        for found in (each for each in _DOLLAR.finditer(text) if each.end("marks") in tags):
            name, builtin = found["word"], context.vocabulary.builtins.get(found["word"])
            first = firsts.get(name, builtin.returns() if builtin else 0)
            if found["marks"] or not (type(first) is int or str(first)[:1].isdigit()):
                ours = {"": name, "!": f"capitalise({name})", "!!": f"upper({name})"}
                message = (
                    f"the '${found['marks']}' will be printed; write {{{ours[found['marks']]}}}"
                )
                yield "other-language", message, range(*found.span())

    def _other_languages(self, text: str) -> Iterator[Slip]:
        taken = [range(tag.start, tag.end) for tag in tags_in(text)]  # a drawing is one tag
        for found, advice in found_in_text(text):
            node, variable = (found.groupdict().get(each) for each in ("node", "variable"))
            if node and loose(node) not in self.nodes:
                continue
            if variable and variable not in self.values:
                continue
            written = found[0].strip()
            start = text.index(written, found.start())
            if not any(start in each for each in taken):
                part = range(start, start + len(written))
                taken.append(range(start, f"{text}\n".index("\n", start)))  # one is enough a line
                yield "other-language", f"'{written}' will be printed as it stands; {advice}", part


def _words_in(value: object) -> Iterator[Text | str]:
    if isinstance(value, Text | str):
        yield value
    elif isinstance(value, Table):
        yield from _words_in([getattr(value, key) for key in value.model_fields_set])
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _words_in(each)


def _meant_to_be_filled(text: str, values: set[str], within: range) -> Iterator[re.Match[str]]:
    for found in _BRACES.finditer(text, within.start, within.stop):
        if found["word"] in values or _TAG.match(found[0]):
            yield found
            return  # one is enough to explain the rest


def _in_plain_words(text: str, values: set[str], key: str) -> Iterator[Slip]:
    for found in _meant_to_be_filled(text, values, range(len(text))):
        yield _slip(found, f"braces are not filled in within '{key}'")


def _in_quotes(text: str, values: set[str]) -> Iterator[Slip]:
    for tag in tags_in(text):
        doubled = _DOUBLED.match(text, tag.start) if tag.kind == "brace" else None
        if doubled and doubled["word"] in values:
            yield _slip(doubled, "a value takes single braces, and '{{' prints a brace")
        for quoted in _QUOTED.finditer(text, tag.expression.start, tag.expression.stop):
            for found in _meant_to_be_filled(text, values, range(*quoted.span())):
                advice = f"write {{if …}}words with {found[0]}{{else}}…{{end if}}"
                yield _slip(found, f"braces are not filled in between quotes; {advice}")


def _slip(found: re.Match[str], why: str) -> Slip:
    message = f"{found[0]} will be printed as words, not filled in: {why}"
    return "literal-braces", message, range(*found.span())
