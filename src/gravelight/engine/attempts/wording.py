"""Finds which entries of the menu a player's own words may mean. It compares words, and no more."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar

from gravelight.core.matching import words_of
from gravelight.engine.system_data import SystemData

T = TypeVar("T")
_DATA = SystemData("gravelight.engine")
_SHORTEST_STEM = 3
_GUESSED = 0.5  # off the score, for a person or a verb that was not typed, or a loose stem
_NEAR_TIE = 1  # word


class Cues(NamedTuple):
    """The phrases that call for an entry. One of each kind that it has must be typed."""

    title: str  # says in full what would be done
    verbs: Sequence[str] = ()
    whom: Sequence[str] = ()
    what: Sequence[str] = ()
    needs_verb: bool = True  # or else `what` will do alone, if no other verb is typed
    needs_whom: bool = False  # or else the person can go without saying
    takes_any_topic: bool = False  # it is for a question that nothing else answers
    loose_verbs: Sequence[str] = ()  # these call for it too, but less surely than `verbs`


class Fit(NamedTuple):
    score: float
    is_sure: bool  # enough of what was typed is accounted for to go ahead unasked
    thing: frozenset[str] = frozenset()  # the typed words that call for an author's own thing
    is_named: bool = False  # that thing's whole name is among them


def phrasebook() -> Mapping[str, Any]:
    return _DATA["own_words.toml"]


def verbs_for(name: str) -> list[str]:
    return phrases(phrasebook()["verbs"].get(name, ""))


def phrases(written: str) -> list[str]:
    return [each.strip() for each in written.split(",") if each.strip()]


@cache
def _listed(key: str) -> frozenset[str]:
    return frozenset(phrasebook()[key].split())


def stem(word: str) -> str:
    for endings in phrasebook()["endings"]:
        fitting = (e for e in endings if word.endswith(e) and len(word) - len(e) >= _SHORTEST_STEM)
        word = word.removesuffix(next(fitting, ""))
    return word[:-1] if len(word) > _SHORTEST_STEM and word[-1] == word[-2] else word


@cache
def _synonyms() -> dict[str, str]:
    groups = ([stem(word) for word in each.split()] for each in phrasebook()["synonyms"])
    return {word: group[0] for group in groups for word in group}


@lru_cache(maxsize=4096)
def stems(text: str) -> frozenset[str]:
    """Return the words that carry the meaning, each in the form in which it is compared."""
    kept = (stem(each) for each in words_of(text) if each not in _listed("fillers"))
    return frozenset(_synonyms().get(each, each) for each in kept)


def _found(among: Iterable[str], typed: frozenset[str]) -> frozenset[str]:
    """Return the typed words that make up any of the phrases."""
    return frozenset().union(*(words for each in among if (words := stems(each)) <= typed))


class Sentence:
    """What was typed."""

    def __init__(self, text: str) -> None:
        words = words_of(text)
        topic_at = next((i for i, e in enumerate(words) if e in _listed("before_a_topic")), None)
        self.words = stems(text)
        self._head = stems(" ".join(words[:topic_at]))  # where the person spoken to is named
        self._tail = stems(" ".join(words[topic_at:]))
        self._has_topic = topic_at is not None
        self._verb_forms = {each for each in words if each.endswith(tuple(_listed("verb_endings")))}
        # Only the first word is taken for a verb, since so many nouns can be one.
        self._first = next(filter(None, map(stems, words)), frozenset[str]())

    def begins_with(self, verbs: Iterable[str]) -> bool:
        return bool(self._first & _found(verbs, self.words))

    def fit(self, cues: Cues) -> Fit | None:
        if (fit := self._fit(cues)) or not cues.loose_verbs:
            return fit
        if fit := self._fit(cues._replace(verbs=cues.loose_verbs)):
            is_named = stems(cues.what[0]) <= self.words
            return fit._replace(score=fit.score - _GUESSED, is_sure=fit.is_sure and is_named)
        return None

    def _fit(self, cues: Cues) -> Fit | None:
        whom = _found(cues.whom, self._head)
        is_split = self._has_topic and cues.whom
        what = _found(cues.what, self._tail if is_split else self.words - whom)
        verb = _found(cues.verbs, self.words - whom)
        if (cues.what and not what) or (cues.needs_whom and not whom):
            return None
        used = verb | whom | what
        thing = what if cues.verbs and not cues.needs_verb else frozenset()
        is_loose = bool(thing) and thing <= self._loose_stems(cues.what)
        if (what or verb) and not cues.whom and not is_loose:
            used |= self.words & stems(cues.title)
        left = self.words - used
        if cues.verbs and not verb and (cues.needs_verb or self._first <= left):
            return None
        if cues.takes_any_topic and not (left and self._has_topic):
            return None
        is_whom_guessed = bool(cues.whom) and not whom
        guesses = is_whom_guessed + (bool(cues.verbs) and not verb)
        # Between equals: a verb that begins the sentence, a subject, and the author's own act.
        leads = bool(self._first & verb) or not cues.verbs
        extras = sum((leads, bool(what), not cues.needs_verb, cues.takes_any_topic)) / 8
        is_sure = bool(what or whom) or len(left) < len(used)
        if is_whom_guessed:
            is_sure = not left & self._head or (bool(what) and not self._has_topic)
        score = len(used) + extras - _GUESSED * (guesses + is_loose)
        is_named = bool(thing) and stems(cues.what[0]) <= thing
        return Fit(score, is_sure and not is_loose, thing, is_named) if used else None

    def _loose_stems(self, names: Iterable[str]) -> frozenset[str]:
        """Return those that would find a thing only by chance, as "marked" finds "mark"."""
        return stems(" ".join(self._verb_forms - set(words_of(" ".join(names)))))


def best_fits(sentence: Sentence, among: Iterable[tuple[T, Cues]]) -> list[tuple[T, Cues, Fit]]:
    """Return those that fit best, and then any other thing that is named and nearly does."""
    fits = [(each, cues, fit) for each, cues in among if (fit := sentence.fit(cues))]
    best = max((fit.score for _, _, fit in fits), default=0)
    winners = [each for each in fits if each[2].score == best]
    taken = frozenset[str]().union(*(fit.thing for _, _, fit in winners))

    def is_a_rival(fit: Fit) -> bool:
        return fit.is_named and best - fit.score <= _NEAR_TIE and not fit.thing & taken

    return winners + [each for each in fits if taken and is_a_rival(each[2])]
