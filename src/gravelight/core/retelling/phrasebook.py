"""The wordings for each way that something can go, and the choice among them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from gravelight.core.beats import Beat
from gravelight.core.grammar import capitalised, listed

ANY = "any"  # in place of an id, for the words that serve everything
SLOT = re.compile(r"\{([^{}]*)\}")  # {who}, {whom}, {what}, or a verb such as {holds|hold}

Words = Mapping[str, Mapping[str, Sequence[str]]]  # by id, and then by `Beat.how`


class Phrasebook:
    """Words in layers, the first of which wins. It rolls nothing: the same events read the same.

    Each person's wordings move on with `start`, and with each like beat, counting the `earlier`.
    """

    def __init__(
        self, layers: Sequence[Words], start: int = 0, earlier: Iterable[Beat] = ()
    ) -> None:
        self._layers, self._start = layers, start
        self._times = Counter((each.who, each.how) for each in earlier)
        self._used: set[str] = set()

    def say(self, beat: Beat, subjects: Sequence[str] = ()) -> str:
        """Word a beat, which several `subjects` may share. Return "" if there are no words."""
        subjects = subjects or [beat.who]
        values = {"who": listed(subjects), "whom": beat.whom, "what": beat.what}

        def fill(slot: re.Match[str]) -> str:
            one, is_a_verb, many = slot[1].partition("|")
            return (many if len(subjects) > 1 else one) if is_a_verb else values[one]

        fitting = self._fitting(beat, values)
        return SLOT.sub(fill, self._pick(fitting, beat)) if fitting else ""

    def wordings(self, beat: Beat) -> tuple[str, ...]:
        """Return the wordings that `say` would choose among."""
        return self._fitting(beat, {"who": beat.who, "whom": beat.whom, "what": beat.what})

    def _fitting(self, beat: Beat, values: Mapping[str, str]) -> tuple[str, ...]:
        for id in (*beat.ids, ANY):
            for words in self._layers:
                wordings = words.get(id, {}).get(beat.how, ())
                if fitting := tuple(each for each in wordings if _can_be_filled(each, values)):
                    return fitting
        return ()

    def _pick(self, wordings: Sequence[str], beat: Beat) -> str:
        # A fall goes by the name alone, so that "rat A" and "rat B" differ whenever they fall.
        start = 0 if beat.kind == "fall" else self._start - self._times[beat.who, beat.how]
        turn = (start + sum(map(ord, beat.who))) % len(wordings)
        in_turn = [*wordings[turn:], *wordings[:turn]]
        wording = next((each for each in in_turn if each not in self._used), in_turn[0])
        self._used.add(wording)
        self._times[beat.who, beat.how] += 1
        return wording

    def sentence(self, beat: Beat, subjects: Sequence[str] = ()) -> str:
        return capitalised(self.say(beat, subjects))


def _can_be_filled(wording: str, values: Mapping[str, str]) -> bool:
    return all(values.get(slot, slot) for slot in SLOT.findall(wording))
