"""Reads the words after a command into the table that an author would have written."""

import re
from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any

from gravelight.core.errors import BadAnswer
from gravelight.core.grammar import listed
from gravelight.core.matching import loose, nearest, suggestion, words_of
from gravelight.engine.free.steps import values
from gravelight.engine.free.steps.forms import Form, Forms
from gravelight.engine.free.steps.keys import Key
from gravelight.engine.run import Run

_WORD = re.compile(r'["“][^"”]*["”]|[^\s,]+')
_QUOTES = '"“”'
_LONGEST_VALUE = 5  # words, in anything but free text
_MOST_WORDS = 60
_MOST_REPEATS = 100  # more than any fight takes, so that the rules give the refusal

# Makes something that has been named for the first time, and returns its id; or else None.
Introduce = Callable[[Key, str], str | None]


class Reader:
    """Gives each word to the first key that takes it, unless a key's own name comes before it."""

    def __init__(
        self,
        run: Run,
        form: Form,
        keys: Sequence[Key],
        forms: Forms,
        introduce: Introduce = lambda key, name: None,
    ) -> None:
        self._run, self._form, self._keys = run, form, keys
        self._forms, self._fillers, self._introduce = forms, forms.fillers, introduce
        self._words: list[str] = []
        self.given: dict[str, Any] = {}  # by the key's name

    @property
    def open_slots(self) -> list[Key]:
        """The keys that a bare value can still go to."""
        return [e for e in self._keys if e.name in self._form.slots and self._has_room(e)]

    def read(self, text: str) -> None:
        self._words = _WORD.findall(text)
        if len(self._words) > _MOST_WORDS:
            raise BadAnswer("that is too long for a command")
        while self._words:
            is_first = not self.given
            if not ((is_first and self._take_slot()) or self._take_named() or self._take_bare()):
                self._take_unknown()

    def table(self) -> dict[str, Any]:
        table = deepcopy(dict(self._form.defaults))
        for key in self._keys:
            value = self.given.get(key.name)
            if key.name in self._form.joins and value:
                value = self._form.joins[key.name].join(value)
            inner = table
            for name in key.path[:-1] if value is not None else ():
                inner = inner.setdefault(name, {})
            if value is not None:
                known = inner.get(key.name) if key.value else None
                inner[key.name] = known | value if known else value
        return table

    def key_named(self, text: str) -> Key | None:
        """Return the key of that name. A capital makes it a word of someone's name."""
        return next(
            (e for e in self._keys if text.islower() and loose(e.name) == loose(text)), None
        )

    def _has_room(self, key: Key) -> bool:
        return key.is_list or key.value is not None or key.name not in self.given

    def _take_slot(self) -> bool:
        """Take a listed word, ahead of a key that has the same name."""
        word = self._words[0]
        named = (e for e in self.open_slots[:1] if values.is_offered(self._run, e, word))
        return any(self._take(key, values.value_of) for key in named)

    def _take_named(self) -> bool:
        start = 1 if self._words[0] == "no" else 0
        for end in (start + 2, start + 1):
            name = " ".join(self._words[start:end])
            if end <= len(self._words) and (key := self.key_named(name)):
                del self._words[:end]
                if start or key.is_flag:
                    self.given[key.name] = not start
                elif not self._words:
                    raise BadAnswer(f"'{key.name}' needs a value after it. {key.about}")
                elif values.takes_any_text(self._run, key):
                    self.given[key.name] = self._take_text(key)
                elif not self._take(key, values.value_of):
                    self._take_as_written(key)
                return True
        return False

    def _take_bare(self) -> bool:
        run, word = self._run, self._words[0]
        modifier = self.key_named("modifier")
        if modifier and word[0] in "+-−" and self._take(modifier, values.value_of):
            return True
        slots = self.open_slots
        is_begun = not any(key.is_required and key.name not in self.given for key in slots[:1])
        if word not in self._fillers:
            closed = (key for key in slots if not values.takes_any_text(run, key))
            if any(self._take(e, values.value_of) for e in closed if is_begun or e is slots[0]):
                return True
            rest = (key for key in self._keys if key not in slots and self._has_room(key))
            in_order = sorted(rest, key=lambda key: not key.is_who)
            if is_begun and any(self._take(key, values.listed_value) for key in in_order):
                return True
        if text_key := next((key for key in slots if values.takes_any_text(run, key)), None):
            self.given[text_key.name] = self._take_text(text_key)
            return True
        return False

    def _take_unknown(self) -> None:
        word = self._words[0]
        empty = [key for key in self.open_slots if key.name not in self.given]
        if word in self._fillers:
            del self._words[0]
        elif empty and (empty[0].is_required or not self.given or not word[0].isalpha()):
            self._take_as_written(empty[0])
        else:
            known = [e for key in self._keys for e in (key.name, *values.offered(self._run, key))]
            hint = f"; did you mean '{near}'?" if (near := nearest(word, known)) else ""
            raise BadAnswer(f"'{self._form.word}' has no use for '{word}'{hint}")

    def _take(self, key: Key, value_of: Callable[[Run, Key, str], Any]) -> bool:
        """Give the key the longest run of words that it takes, if there is one."""
        run, words = self._run, self._words
        count = values.number_in(words[0]) if key.name == self._form.counted or key.value else None
        start = 0 if count is None else 1
        # Where a name can be new, all of it must match: a brass lamp is not the brass key.
        least = self._text_length(key) if self._forms.made_on_mention(key.sections) else start + 1
        for end in range(min(len(words), max(least, start + _LONGEST_VALUE)), least - 1, -1):
            if (value := value_of(run, key, _joined(words[start:end]))) is not None:
                del words[:end]
                self._give(key, value, count)
                return True
        return False

    def _give(self, key: Key, value: Any, count: int | None = None) -> None:
        if key.value:
            amount = self._take_amount(key.value, value) if count is None else count
            self.given[key.name] = {**self.given.get(key.name, {}), value: amount}
        elif key.is_list:
            if count is not None and count < 1:
                raise BadAnswer(f"there must be at least one '{value}'")
            repeats = min(count or 1, _MOST_REPEATS)
            self.given[key.name] = [*self.given.get(key.name, ()), *[value] * repeats]
        else:
            self.given[key.name] = value

    def _take_amount(self, key: Key, name: str) -> Any:
        if not self._words:
            hint = suggestion("", values.offered(self._run, key)) or ", such as a number"
            raise BadAnswer(f"'{name}' needs a value after it{hint}")
        word = self._words.pop(0)
        value = values.value_of(self._run, key, word)
        return next(values.readings(word)) if value is None else value

    def _take_as_written(self, key: Key) -> None:
        """Take a new name; or else a wrong value, which the table's own check will explain."""
        is_counted = key.name == self._form.counted and self._words[1:]
        count = values.number_in(self._words[0]) if is_counted else None
        if count is not None:
            del self._words[0]
        text = self._take_text(key)
        if key.is_who:
            party = [member.short_name for member in self._run.members]
            raise BadAnswer(f"no one in the party is called '{text}'{suggestion(text, party)}")
        if not (made := self._introduce(key, text)):
            self._refuse_if_ambiguous(key, text)
        self._give(key, made or next(values.readings(text)), count)

    def _refuse_if_ambiguous(self, key: Key, text: str) -> None:
        words = set(words_of(text))
        names = [e for e in values.offered(self._run, key) if words and words < set(words_of(e))]
        if names[1:]:
            quoted = [f"'{each}'" for each in names]
            raise BadAnswer(f"'{text}' could be {listed(quoted, 'or')}")

    def _take_text(self, key: Key) -> str:
        end = self._text_length(key)
        text = _joined(self._words[:end])
        del self._words[:end]
        return text

    def _text_length(self, key: Key) -> int:
        """Count the words up to the next that belongs to another key. Quotes settle it."""
        words, end = self._words, 1
        while end < len(words) and words[0][0] not in _QUOTES and not self._ends_a_text(key, end):
            end += 1
        while end > 1 and words[end - 1] in self._fillers:
            end -= 1
        return end

    def _ends_a_text(self, key: Key, index: int) -> bool:
        run, (word, after) = self._run, [*self._words, ""][index : index + 2]
        if self.key_named(word) or (word == "no" and self.key_named(after)):
            return True
        if word in self._fillers:
            return False
        others = [each for each in self._keys if each is not key and self._has_room(each)]
        if values.number_in(word) is not None:
            return word[0] in "+-−" or any(each.name in self._form.slots for each in others)
        if any(each.is_who and values.listed_value(run, each, word) for each in others):
            return True
        has_an_amount = values.number_in(after) is not None
        rivals = [e for e in others if (has_an_amount if e.value else e.words or e.is_required)]
        rivals += [key.value] if key.value else []
        return word.islower() and any(values.is_offered(run, each, word) for each in rivals)


def _joined(words: Sequence[str]) -> str:
    return " ".join(word.strip(_QUOTES) for word in words)
