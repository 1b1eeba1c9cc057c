"""The hints that follow a lead's own, made from its question's inferences.

They go from where to look, to which clues belong together, to the reasoning itself. A hint that has
been given is kept as it was, so a clue that is found later is not reasoned about unasked.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from gravelight.core.events import Paragraph
from gravelight.core.grammar import listed
from gravelight.engine import theories
from gravelight.engine.casebook.contents import candidate_name, clue_document
from gravelight.engine.run import Run
from gravelight.story.validation.questions import Inference

_LOOK, _COMPARE, _REASON = "look", "compare", "reason"


@dataclass(frozen=True)
class ClueHints:
    """For one lead. Each hint has parts, and a part's key names its lead, kind and subject."""

    run: Run
    lead: str
    question: str

    def given(self, hinted: Mapping[str, int]) -> list[tuple[Paragraph, ...]]:
        """Return the hints given so far. `hinted` has the number of each part's hint."""
        hints: dict[int, list[Paragraph]] = {}
        for key, number in hinted.items():
            if key.startswith(f"{self.lead}/"):
                kind, _, id = key.removeprefix(f"{self.lead}/").partition("/")
                hints.setdefault(number, []).extend(self._words(kind, id))
        return [tuple(hints[number]) for number in sorted(hints) if hints[number]]

    def waiting(self, hinted: Mapping[str, int]) -> list[tuple[str, ...]]:
        """Return the keys of each hint that could be given now, the vaguest first."""
        if not self.run.holds(self.run.adventure.questions[self.question].when):
            return []
        drawn = self._drawn(hinted)
        parts = ((_LOOK, self._clue_to_find()), (_COMPARE, drawn), (_REASON, drawn))
        hints = ([self._key(kind, id) for id in ids] for kind, ids in parts)
        return [new for keys in hints if (new := tuple(e for e in keys if e not in hinted))]

    def _key(self, kind: str, id: str) -> str:
        return f"{self.lead}/{kind}/{id}"

    def _bearing(self) -> dict[str, Inference]:
        inferences = self.run.adventure.inferences.items()
        holding = ((id, each) for id, each in inferences if self.run.holds(each.when))
        return {id: each for id, each in holding if self.question in each.rules_out}

    def _missing(self, inference: Inference) -> list[str]:
        found = theories.clues_found(self.run)
        return [id for id in inference.needs if id not in found]

    def _met(self, inference: Inference) -> list[str]:
        met = theories.candidates_met(self.run, self.question)
        return [id for id in inference.rules_out[self.question] if id in met]

    def _clue_to_find(self) -> list[str]:
        """Pick a clue of the inference that would narrow the question, and lacks the fewest."""
        left = set(theories.still_possible(self.run, self.question))
        useful = (e for e in self._bearing().values() if left & set(e.rules_out[self.question]))
        clues = [id for missing in sorted(map(self._missing, useful), key=len) for id in missing]
        return ([id for id in clues if theories.where_found(self.run, id)] or clues)[:1]

    def _drawn(self, hinted: Mapping[str, int]) -> list[str]:
        """List inferences whose clues are in hand, but none that only repeats another."""
        bearing, drawn, out = self._bearing(), [], set[str]()
        for id in sorted(bearing, key=lambda id: self._key(_COMPARE, id) not in hinted):
            if not self._missing(bearing[id]) and not out.issuperset(self._met(bearing[id])):
                drawn.append(id)
                out.update(self._met(bearing[id]))
        return drawn

    def _words(self, kind: str, id: str) -> Iterator[Paragraph]:
        """Yield one part, or nothing if an undo or an edit has taken away its grounds."""
        inferences = self._bearing()
        if kind == _LOOK and any(id in each.needs for each in inferences.values()):
            yield Paragraph(self._where(id))
        elif id in inferences and not self._missing(inferences[id]):
            if kind == _COMPARE:
                yield Paragraph(self._comparison(inferences[id].needs))
            elif kind == _REASON and (met := self._met(inferences[id])):
                yield from inferences[id].because.paragraphs(self.run)
                names = [candidate_name(self.run, self.question, each) for each in met]
                yield Paragraph(f"Ruled out: {listed(names)}.")

    def _where(self, clue: str) -> str:
        if clue in theories.clues_found(self.run):
            return f"There was a clue to find, and you have it: {self._titles([clue])}."
        where = theories.where_found(self.run, clue).rstrip(".")
        return f"There is a clue still to find. {where}." if where else "You need more clues."

    def _comparison(self, clues: Sequence[str]) -> str:
        verb = "Put together" if len(clues) > 1 else "Look again at"
        return f"{verb} {self._titles(clues)}."

    def _titles(self, clues: Sequence[str]) -> str:
        return listed([f"“{clue_document(self.run, id).title}”" for id in clues])
