"""The wordings for each way that something can go, and the choice among them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from gravelight.core.beats import Beat
from gravelight.core.grammar import capitalised, listed

ANY = "any"  # in place of an id, for the words that serve everything
SLOT = re.compile(r"\{([^{}]*)\}")  # {who}, {whom}, {what}, or a verb such as {holds|hold}

Words = Mapping[str, Mapping[str, Sequence[str]]]  # by id, and then by `Beat.how`


class Phrasebook:
    """Words in layers, the first of which wins. It rolls nothing: the same events read the same."""

    def __init__(self, layers: Sequence[Words], start: int = 0) -> None:
        self._layers, self._start = layers, start
        self._used: Counter[tuple[str, str]] = Counter()

    def say(self, beat: Beat, subjects: Sequence[str] = ()) -> str:
        """Word a beat, which several `subjects` may share. Return "" if there are no words."""
        subjects = subjects or [beat.who]
        values = {"who": listed(subjects), "whom": beat.whom, "what": beat.what}

        def fill(slot: re.Match[str]) -> str:
            one, is_a_verb, many = slot[1].partition("|")
            return (many if len(subjects) > 1 else one) if is_a_verb else values[one]

        for id in (*beat.ids, ANY):
            for words in self._layers:
                wordings = words.get(id, {}).get(beat.how, ())
                fitting = [each for each in wordings if _can_be_filled(each, values)]
                if fitting:
                    self._used[id, beat.how] += 1
                    turn = self._start + self._used[id, beat.how]
                    return SLOT.sub(fill, fitting[turn % len(fitting)])
        return ""

    def sentence(self, beat: Beat, subjects: Sequence[str] = ()) -> str:
        return capitalised(self.say(beat, subjects))


def _can_be_filled(wording: str, values: Mapping[str, str]) -> bool:
    return all(values.get(slot, slot) for slot in SLOT.findall(wording))
