"""Makes a copy of a node or a routine for each set of values that its parameters are given.

A copy has an id of its own, and so its own `once` marks and count of visits. The id that the author
wrote stays, with the defaults.
"""

import json
import re
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from hashlib import sha256
from itertools import chain
from typing import Any, NamedTuple

from gravelight.core.errors import FileRefused
from gravelight.story.expansion.source_map import Entry, SourceMap
from gravelight.story.reachability import reachable
from gravelight.story.sources.positions import KeyPath
from gravelight.story.sources.strings import values_in
from gravelight.story.text_tags import tags_in_variations, with_bars_escaped
from gravelight.story.vocabulary import Value

_SECTIONS = {
    "goto": "nodes",
    "then": "nodes",
    "else": "nodes",
    "visit": "nodes",
    "call": "routines",
}
_PROSE = ("text", "title", "again", "say", "label", "locked", "ask", "pick")
_NEVER_AN_ID = ("id", "place", "deck", "ending", "add", "remove", "remember")
# The keys of these tables are the author's own names, which may be spelt like any of our words.
_OF_NAMES = ("params", "with", "set", "add", "remove", "remember", "on", "goals")
_BRACES = re.compile(r"\{\{|\}\}|\{\s*(\w+)\s*\}")
_LONGEST_IN_AN_ID = 60  # characters of a copy's values, past which they are hashed


class Argument(NamedTuple):
    value: Value
    origin: KeyPath  # where it was written, which is where a fault in it is shown


Arguments = Mapping[str, Argument]


def copy_for_arguments(source_map: SourceMap) -> None:
    """Make the copies, and point each link at the right one."""
    data = source_map.data
    tables = chain(data["nodes"].values(), data.get("routines", {}).values())
    if any(isinstance(table, dict) and "params" in table for table in tables):
        _Copier(source_map).copy_all()


class _Copier:
    def __init__(self, source_map: SourceMap) -> None:
        self.source_map = source_map
        self.written: dict[Entry, dict[str, Any]] = {
            (section, id): table
            for section in ("nodes", "routines", "triggers", "items")
            for id, table in source_map.data.get(section, {}).items()
            if isinstance(table, dict)
        }
        self.within_visits = _able_to_go_back(self.written)
        self.decks_with_params = {
            deck
            for deck, cards in source_map.decks.items()
            if any(self._defaults(("nodes", id)) for id in cards)
        }
        self.given: dict[Entry, Arguments] = {}  # to each original and copy
        self.waiting: deque[tuple[Entry, Entry]] = deque()  # each with its original
        self.forgetting: list[tuple[Entry, dict[str, Any]]] = []

    def copy_all(self) -> None:
        for entry in filter(self._defaults, self.written):
            self._id_for(entry, self._defaults(entry))
        self._rewrite_waiting()
        for entry in self.written.keys() - self.given.keys():
            self.given[entry] = {}
        self.waiting += ((each, each) for each in self.written if not self.given[each])
        self._rewrite_waiting()
        self._forget_copies()

    def _rewrite_waiting(self) -> None:
        while self.waiting:
            made, original = self.waiting.popleft()
            given, table = self.given[made], self.written[original]
            if given:
                self.source_map.arguments[made] = _values(given)
            rewritten = self._rewritten(table, made, original, given)
            self.source_map.data[made[0]][made[1]] = rewritten

    def _defaults(self, entry: Entry) -> Arguments:
        params = self.written[entry].get("params")
        return {
            name: Argument(value, (*entry, "params", name))
            for name, value in (params.items() if isinstance(params, dict) else ())
            if isinstance(value, str | int)
        }

    def _id_for(self, entry: Entry, given: Arguments) -> str:
        """Return the id of the copy that has these values, and see that it gets made."""
        section, id = entry
        if entry not in self.given:
            self.given[entry] = given
            self.waiting.append((entry, entry))
        usual = _values(self.given[entry]).items()
        if unusual := {k: value for k, value in _values(given).items() if (k, value) not in usual}:
            id = _named_for(id, unusual)
        if (section, id) not in self.given:
            made = [each for _, each in values_in([self.written[entry], _values(given)])]
            size = len(made) + sum(len(each) for each in made if isinstance(each, str)) // 100
            self.source_map.add_copy(entry, id, size)
            self.given[section, id] = given
            self.waiting.append(((section, id), entry))
        return id

    def _rewritten(self, raw: Any, made: KeyPath, path: KeyPath, given: Arguments) -> Any:
        """Return what is at `path` with the values put in, to stand at `made`."""
        if isinstance(raw, str):
            return self._filled(raw, made, given)
        if isinstance(raw, list):
            return [
                self._rewritten(each, (*made, at), (*path, at), given)
                for at, each in enumerate(raw)
            ]
        if not isinstance(raw, dict) or path[2:] == ("params",):
            return raw
        table = {}
        for written, each in raw.items():
            if (key := _with_values(written, given)) != written:
                self.source_map.record((*made, key), (*path, written))
            if key in table:
                message = f"with its parameters filled in, this table has '{key}' twice"
                at = (*path, written)
                raise FileRefused(
                    [self.source_map.fault(at, message, at_key=True, code="duplicate-id")]
                )
            table[key] = self._rewritten(each, (*made, key), (*path, written), given)
        self._relink(table, made, given)
        return table

    def _filled(self, text: str, made: KeyPath, given: Arguments) -> Value:
        """Put the values into a text. If it is no more than a parameter, it is that value."""
        keyword, _ = _keyword_at(made)
        if keyword in _PROSE:
            # Prose reads a parameter as it does a variable, which keeps a fault's place exact.
            marked_up = {k: each for k, each in given.items() if re.search("[{*]", str(each.value))}
            return _with_values(text, marked_up)
        if keyword == "set":  # text or an expression, and never an id
            return _with_values(text, given)
        whole = _BRACES.fullmatch(text)
        argument = given.get(whole[1] if whole else text)
        is_handed_on, may_be_an_id = keyword == "with", keyword not in _NEVER_AN_ID
        if argument and (whole or is_handed_on or (may_be_an_id and type(argument.value) is str)):
            self.source_map.record(made, argument.origin)
            return argument.value
        return _with_values(text, given)

    def _relink(self, table: dict[str, Any], made: KeyPath, given: Arguments) -> None:
        _, has_names = _keyword_at(made)
        for key, target in _links(table, made):
            if target in self.written and has_names:
                table[key] = self._follow(target, given, {}, is_visit=False)
            elif target in self.written:
                takes_with = key in ("visit", "call") and isinstance(table.get("with"), dict)
                passed = {
                    name: Argument(
                        value, self.source_map.before_this_rewrite((*made, "with", name))
                    )
                    for name, value in (table["with"].items() if takes_with else ())
                }
                table[key] = self._follow(target, given, passed, is_visit=key == "visit")
        if has_names:
            return
        if isinstance(deck := table.get("draw"), str) and given:
            table["draw"] = self._deck_for(deck, given, (*made, "draw"))
        if "forget" in table:
            self.forgetting.append(((str(made[0]), str(made[1])), table))

    def _follow(self, target: Entry, given: Arguments, passed: Arguments, *, is_visit: bool) -> str:
        """Return the id that a link leads to, from where the parameters are as `given`."""
        onward = dict(given) if target in self.within_visits and not is_visit else {}
        for name, default in self._defaults(target).items():
            offered = (each[name] for each in (passed, given) if name in each)
            fitting = (each for each in offered if type(each.value) is type(default.value))
            onward[name] = next(fitting, default)
        return self._id_for(target, onward) if onward else target[1]

    def _deck_for(self, deck: str, given: Arguments, draw: KeyPath) -> str:
        if deck not in self.decks_with_params:
            return deck
        decks = self.source_map.decks
        self.source_map.count_made(len(decks[deck]), draw)
        cards = [self._follow(("nodes", id), given, {}, is_visit=True) for id in decks[deck]]
        if cards != decks[deck]:
            self.source_map.originals["decks", name := _named_for(deck, _values(given))] = deck
            decks[deck := name] = cards
        return deck

    def _forget_copies(self) -> None:
        for entry, table in self.forgetting:
            named = table["forget"] if isinstance(table["forget"], list) else [table["forget"]]
            if any(("nodes", str(id)) in self.source_map.copies for id in named):
                meant = (self.source_map.copies_meant(str(id), entry) for id in named)
                table["forget"] = [id for ids in meant for id in ids]


def _keyword_at(path: KeyPath) -> tuple[str, bool]:
    """Return the path's last key that is ours, and whether the keys that come next are names."""
    keyword, has_names = "", False
    for key in (each for each in path[2:] if isinstance(each, str)):
        keyword, has_names = (keyword, False) if has_names else (key, key in _OF_NAMES)
    return keyword, has_names


def _links(table: dict[str, Any], path: KeyPath) -> Iterator[tuple[str, Entry]]:
    """Yield each key of this one table that names a node or a routine, and what it names."""
    keyword, has_names = _keyword_at(path)
    for key, value in table.items() if keyword == "on" or not has_names else ():
        section = "nodes" if has_names else _SECTIONS.get(key)
        if section and isinstance(value, str):
            yield key, (section, value)


def _able_to_go_back(entries: Mapping[Entry, Any]) -> set[Entry]:
    """Find the entries from which play can come to a `back`, with no further visit."""
    sources: dict[Entry, list[Entry]] = defaultdict(list)
    going_back = []
    for entry, whole in entries.items():
        for path, table in values_in(whole, entry):
            if isinstance(table, dict):
                _, has_names = _keyword_at(path)
                going_back += [entry] if table.get("back") is True and not has_names else []
                for key, target in _links(table, path):
                    sources[target] += [entry] if key != "visit" or has_names else []
    return set(reachable(sources, going_back))


def _values(given: Arguments) -> dict[str, Value]:
    return {name: each.value for name, each in given.items()}


def _with_values(text: str, given: Arguments) -> str:
    if not (given and "{" in text):
        return text
    in_variations = {tag.start for tag in tags_in_variations(text)} if "|" in text else ()

    def value(found: re.Match[str]) -> str:
        if found[1] not in given:
            return found[0]
        each = given[found[1]].value
        if not isinstance(each, str):
            return json.dumps(each)
        return with_bars_escaped(each) if "|" in each and found.start() in in_variations else each

    return _BRACES.sub(value, text)


def _named_for(id: str, values: Mapping[str, Value]) -> str:
    """Name a copy by its values, so that it keeps its name when others are added."""
    shown = ", ".join(f"{k}={json.dumps(values[k], ensure_ascii=False)}" for k in sorted(values))
    if len(shown) > _LONGEST_IN_AN_ID:
        shown = f"{shown[:_LONGEST_IN_AN_ID]}… {sha256(shown.encode()).hexdigest()[:8]}"
    return f"{id}({shown})"
