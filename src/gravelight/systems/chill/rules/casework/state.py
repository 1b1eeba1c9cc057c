"""What the envoys have found out, tried and made."""

from collections.abc import Mapping
from dataclasses import field

from gravelight.core.frozen import frozen


@frozen
class Try:
    at: int
    passed: bool
    ranks: int = 0  # in the skill, at the time


@frozen
class Task:
    """A use of a skill that is under way, or has been broken off."""

    who: str
    skill: str
    result: str = ""  # empty until the roll
    left: int = 0  # seconds of its present stretch
    due: int = 0  # when that ends, if nothing interrupts
    facts: tuple[str, ...] = ()  # those still to come
    others: tuple[str, ...] = ()  # a patient; or those who cannot keep up
    amount: int = 0  # the stakes; or the miles of this leg


@frozen
class Work:
    """What a skill has left behind: a disguise, a repair, a theft, a trail half followed."""

    subject: str
    skill: str
    who: str
    result: str
    at: int
    until: int | None = None
    count: int | None = None  # uses left; or miles followed
    modifier: int = 0  # the author's, for when it is rolled afresh

    def holds(self, now: int) -> bool:
        return (self.until is None or now < self.until) and self.count != 0


@frozen
class Casebook:
    """The part of the game state that uses of skills keep."""

    found: tuple[str, ...] = ()  # facts, in the order that they came
    sifted: tuple[str, ...] = ()  # parts of legends that are known to be true, or false
    backgrounds: tuple[str, ...] = ()  # subjects
    exhausted: tuple[str, ...] = ()  # inquiries that have run out of facts
    tries: Mapping[str, Try] = field(default_factory=dict)  # each envoy's last, at each thing
    tasks: Mapping[str, Task] = field(default_factory=dict)
    works: tuple[Work, ...] = ()
    provided: Mapping[str, int] = field(default_factory=dict)  # food and shelter, until when
    tired: Mapping[str, int] = field(default_factory=dict)  # by "envoy skill": since when
    confided: tuple[str, ...] = ()  # what has come out under hypnosis
    strokes_of_luck: int = 0

    def work(self, subject: str, skill: str) -> Work | None:
        return next((w for w in self.works if (w.subject, w.skill) == (subject, skill)), None)
