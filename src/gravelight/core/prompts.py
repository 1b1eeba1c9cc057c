"""What the game asks: for an option, a number or a line of text."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from unicodedata import normalize

from gravelight.core.errors import BadAnswer
from gravelight.core.frozen import frozen, replace
from gravelight.core.grammar import listed
from gravelight.core.safe_text import printable
from gravelight.core.spacing import may_be_unspaced

LONGEST_ANSWER = 200
_AMOUNT = re.compile(r"(?<= )\d+ ")  # as in "buy 3 match", which "buy match" also picks
_AS_TYPED = str.maketrans("‘’“”–—", "''\"\"--") | {ord("…"): "..."}


@frozen
class Option:
    id: str
    label: str
    locked: str = ""  # why it cannot be chosen; empty if it can
    key: str = ""  # a letter to choose it by, in place of a number
    advised: bool = False  # the rule system thinks it wise, and bots may follow
    explain: Callable[[], str] = field(default=str, compare=False, repr=False)
    unwise: bool = False  # the rule system thinks it a waste just now
    other_key: str = ""  # a second letter for it, which only the help page shows
    # The chance, and any danger to a friend: a short form of `explain`, for the story view.
    summarise: Callable[[], str] = field(default=str, compare=False, repr=False)
    sensible: bool = False  # the first that is sensible is highlighted to begin with
    is_extra: bool = False  # listed only for a person, so that scripts and bots meet nothing new
    # The working behind `summarise`, in plain words, where `explain` will not serve for that.
    break_down: Callable[[], str] = field(default=str, compare=False, repr=False)

    @property
    def detail(self) -> str:
        """The odds or the cost, worked out only when someone looks."""
        return self.locked or self.explain()

    @property
    def summary(self) -> str:
        """As much of the detail as it takes to choose."""
        return self.locked or self.summarise() or self.explain()

    @property
    def breakdown(self) -> str:
        """The working behind the summary, for the story view."""
        return self.locked or self.break_down() or self.explain()


@dataclass(frozen=True)
class Reply:
    """An accepted answer: what the rules are handed, and what the story shows."""

    value: str
    label: str


def _is_named(wanted: str, option: Option) -> bool:
    return _tidy(option.id) == wanted


def _begins(wanted: str, option: Option) -> bool:
    return bool(wanted) and _tidy(option.label).startswith(wanted)


def _tidy(text: str) -> str:
    return " ".join(normalize("NFC", text.translate(_AS_TYPED).casefold()).split())


class LazyOptions:
    """Options whose locks are costly, so that a search works out only those that it matches."""

    def __init__(self, matching: Callable[[Callable[[Option], bool]], Iterator[Option]]) -> None:
        self.matching = matching

    def __iter__(self) -> Iterator[Option]:
        return self.matching(lambda option: True)

    def __contains__(self, option: Option) -> bool:
        return option in self.matching(lambda each: each.id == option.id)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LazyOptions | tuple) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))


@dataclass(frozen=True, slots=True)
class OptionPrompt:
    text: str
    all_options: tuple[Option, ...]
    advise: Callable[[], str | None] = field(default=lambda: None, compare=False, repr=False)
    # Taken only by their ids, so bots and numbers miss them.
    unlisted: tuple[Option, ...] | LazyOptions = ()
    is_routine: bool = False  # a driver may take the sensible option without asking
    options: tuple[Option, ...] = field(init=False)  # those that can be chosen now
    ids: frozenset[str] = field(init=False)
    _with_extras: "OptionPrompt | None" = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        given, whole = self.all_options, None
        if any(option.is_extra for option in given):
            listed_too = tuple(replace(option, is_extra=False) for option in given)
            whole = OptionPrompt(self.text, listed_too, self.advise, self.unlisted, self.is_routine)
            object.__setattr__(self, "all_options", tuple(e for e in given if not e.is_extra))
        object.__setattr__(self, "_with_extras", whole)
        options = tuple([option for option in self.all_options if not option.locked])
        object.__setattr__(self, "options", options)
        object.__setattr__(self, "ids", frozenset([option.id for option in options]))

    def with_extras(self) -> "OptionPrompt":
        """Return the prompt as a person sees it. Its extra options can be taken either way."""
        return self._with_extras or self

    @property
    def sensible(self) -> Option | None:
        """The option to highlight first, if one is marked."""
        return next((each for each in self.options if each.sensible), None)

    @property
    def back(self) -> Option | None:
        """The way out, if this is a submenu."""
        return next((each for each in self.options if (each.id, each.key) == ("back", "b")), None)

    def key_for(self, option: Option) -> str:
        """Its own letter, or its number among the open options that have none."""
        if option.key or option.locked:
            return option.key
        return str([each.id for each in self.options if not each.key].index(option.id) + 1)

    def find_unlisted(self, is_wanted: Callable[[Option], bool]) -> Option | None:
        """Return the first unlisted option that passes the test, which must not read its lock."""
        if isinstance(self.unlisted, LazyOptions):
            return next(self.unlisted.matching(is_wanted), None)
        return next(filter(is_wanted, self.unlisted), None)

    def accept(self, answer: str) -> Reply:
        option = self.find_unlisted(lambda each: each.id == answer)
        try:
            option = option or self._find(answer)
        except BadAnswer:
            wanted = _tidy(answer)
            extras = (e for e in self.with_extras().all_options if e not in self.all_options)
            if not any(_is_named(wanted, each) or _begins(wanted, each) for each in extras):
                raise
            return self.with_extras().accept(answer)
        return Reply(option.id, option.label)

    def _find(self, answer: str) -> Option:
        wanted = _tidy(answer)
        tests: tuple[Callable[[Option], bool], ...] = (
            lambda option: option.id == answer,
            partial(_is_named, wanted),
            lambda option: _tidy(option.label) == wanted,
            partial(_begins, wanted),
            lambda option: bool(wanted) and option.other_key == wanted,
            lambda option: _AMOUNT.sub("", _tidy(option.id)) == wanted,
            # Within Chinese or Japanese, a line end is a space in the id but not in the label.
            lambda option: may_be_unspaced(wanted) and _tidy(option.id).startswith(wanted),
        )
        for fits in tests:
            found = [option for option in self.all_options if fits(option)]
            available = [option for option in found if not option.locked]
            if len(available) == 1:
                return available[0]
            if available:
                raise BadAnswer(f"'{answer}' could mean {_labels(available, 'or')}")
            if found:
                raise BadAnswer(
                    f"'{found[0].label}' is locked ({found[0].locked}); "
                    f"the options are {_labels(list(self.options))}"
                )
        raise BadAnswer(f"'{answer}' fits no option; the options are {_labels(list(self.options))}")


class LazyPrompt(OptionPrompt):
    """Its options are worked out when first read, which a bot that takes the advice never does."""

    _work_out: Callable[[], Iterable[Option]]

    def __init__(
        self, text: str, options: Callable[[], Iterable[Option]], advise: Callable[[], str | None]
    ) -> None:
        object.__setattr__(self, "_work_out", options)
        object.__setattr__(self, "text", text)
        object.__setattr__(self, "advise", advise)
        object.__setattr__(self, "unlisted", ())
        object.__setattr__(self, "is_routine", False)

    def __getattr__(self, name: str) -> object:
        if name in ("all_options", "options", "ids", "_with_extras"):
            super().__init__(self.text, tuple(self._work_out()), self.advise)
        return object.__getattribute__(self, name)


def _labels(options: list[Option], joiner: str = "and") -> str:
    return listed([f"'{option.label}'" for option in options], joiner)


@dataclass(frozen=True)
class NumberPrompt:
    text: str
    lowest: int
    highest: int
    zeros_are_highest: bool = False  # as on a die, where 0 reads as 10 and 00 as 100
    options: tuple[Option, ...] = ()

    def accept(self, answer: str) -> Reply:
        digits = answer.strip()
        if digits.isdecimal() and len(digits) <= LONGEST_ANSWER:
            number = int(digits) or (self.highest if self.zeros_are_highest else 0)
            if self.lowest <= number <= self.highest:
                return Reply(str(number), str(number))
        raise BadAnswer(f"'{answer}' is not a number from {self.lowest} to {self.highest}")


@dataclass(frozen=True)
class TextPrompt:
    text: str
    listed: tuple[str, ...] = ()  # the answers that count: for the random bot, never for show
    options: tuple[Option, ...] = ()
    default: str = ""  # what an empty answer means
    required: bool = False  # an empty answer is refused
    echo: str = ""  # the question as it is repeated with its answer, if that is not `text`

    def accept(self, answer: str) -> Reply:
        line = " ".join(printable(answer).split()) or self.default
        if self.required and not line:
            raise BadAnswer("this needs an answer; type a word or two")
        if len(line) > LONGEST_ANSWER:
            raise BadAnswer(f"an answer can be at most {LONGEST_ANSWER} characters long")
        return Reply(line, line)


Prompt = OptionPrompt | NumberPrompt | TextPrompt


def for_a_person(prompt: Prompt) -> Prompt:
    return prompt.with_extras() if isinstance(prompt, OptionPrompt) else prompt
