"""The tables for deduction: the questions of a mystery, and what its clues imply."""

import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from gravelight.core.matching import suggestion
from gravelight.story.codes import Invalid
from gravelight.story.sources.positions import KeyPath
from gravelight.story.validation.expressions import Expression
from gravelight.story.validation.fields import (
    Condition,
    OneOrMore,
    Prose,
    QuestionId,
    expression,
    quoted,
    reading,
)
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.validation.text import compile_text
from gravelight.story.vocabulary import Context, Vocabulary

NOT_YET = "not-yet"  # the id of the option that puts a conclusion off
MOST_CANDIDATES = 100
_IN_BRACES = re.compile(r"\{([^{}]+)\}")


def clue_kinds(vocabulary: Vocabulary) -> dict[str, str]:
    """Map each section that holds clues to the built-in that asks whether one has been found.

    A rule system with clues of its own, beside handouts, has a built-in called `found`.
    """
    builtins = vocabulary.builtins
    return {builtins[name].takes: name for name in ("knows", "found") if name in builtins}


def _read_clue(raw: Any, context: Context) -> str:
    id, kinds = quoted(raw), [context.names[each] for each in clue_kinds(context.vocabulary)]
    homes = [names for names in kinds if names.find(id)]
    if len(homes) > 1:
        for names in homes:
            names.resolve(id)  # so that an editor finds this use of each
        message = f"'{id}' is both a {homes[0].kind} and a {homes[1].kind}; rename one"
        raise Invalid("duplicate-id", message)
    if homes:
        return homes[0].resolve(id)
    try:
        return kinds[0].resolve(id)
    except Invalid as error:
        if len(kinds) == 1:
            raise
        hint = suggestion(id, [each for names in kinds for each in names.ids])
        hint = hint or str(error).partition(f"'{id}'")[2]
        either = " or ".join(names.kind for names in kinds)
        raise Invalid(error.code, f"there is no {either} '{id}'{hint}") from None


ClueId = Annotated[str, reading(_read_clue)]


class Candidate(Table):
    noun = "a candidate"

    text: Prose
    when: Condition | None = None


def _read_candidate(raw: Any, context: Context) -> Candidate:
    if isinstance(raw, dict):
        return Candidate.model_validate(raw, context=context)
    if not isinstance(raw, str):
        message = 'a candidate is its name in quotes, or { text = "...", when = "..." }'
        raise Invalid("wrong-type", message)
    return Candidate.model_construct(text=compile_text(raw, context))


def _read_answer(raw: Any, context: Context) -> Expression:
    """Read a candidate's id, or one expression in braces."""
    if drawn := _IN_BRACES.fullmatch(quoted(raw)):
        compile_text(raw, context)  # which records its names where they stand, within the braces
        source = drawn[1]
    elif "{" in raw or "}" in raw:
        message = 'an answer is a candidate\'s id, or one value in braces, such as "{culprit}"'
        raise Invalid("bad-value", message)
    else:
        source = repr(raw)
    entry, context.recorder.entry = context.recorder.entry, None
    try:
        answer = expression(source, context, str)
    finally:
        context.recorder.entry = entry
    if any(name.startswith("solved(") for name in answer.reads):
        raise Invalid("bad-expression", "an answer cannot depend on solved()")
    return answer


def _blank(raw: Any) -> bool:
    return isinstance(raw, str) and not raw.strip()


def no_candidate(question: str, id: str, candidates: Any) -> str:
    named = (key for key, each in candidates.items() if each == id)
    hint = next((f"; write its id, '{key}'" for key in named), "") or suggestion(id, candidates)
    return f"{question} has no candidate '{id}'{hint}"


class Question(Table):
    noun = "a question"

    text: Prose
    when: Condition | None = None
    candidates: dict[str, Annotated[Candidate, reading(_read_candidate)]]
    answer: Annotated[Expression, reading(_read_answer)]

    @classmethod
    def home_of(cls, key: str) -> str:
        if key in Inference.key_names():
            return "it belongs to an inference, under an [inferences.ID] header"
        return ""

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if _blank(raw.get("text")):
            yield Problem(("text",), "a question's 'text' cannot be empty", code="bad-value")
        candidates, answer = raw.get("candidates"), raw.get("answer")
        if isinstance(candidates, list):
            message = 'give each candidate an id: candidates = { orme = "Mrs. Orme", ... }'
            yield Problem(("candidates",), message, code="wrong-type")
        if not isinstance(candidates, dict):
            return
        if not 2 <= len(candidates) <= MOST_CANDIDATES:
            message = f"a question has from 2 to {MOST_CANDIDATES} candidates"
            yield Problem(("candidates",), message, code="bad-value")
        for id, each in candidates.items():
            if not re.fullmatch(r"[\w-]+", id) or id == NOT_YET:
                message = f"a candidate's id is letters, digits and hyphens, and not '{NOT_YET}'"
                yield Problem(("candidates", id), message, at_key=True, code="bad-value")
            if _blank(each.get("text") if isinstance(each, dict) else each):
                yield Problem(("candidates", id), "a candidate needs a name", code="bad-value")
        if isinstance(answer, str) and not set("{}") & set(answer) and answer not in candidates:
            message = no_candidate("this question", answer, candidates)
            if answer in context.variables:
                message = f"this question has no candidate '{answer}'; write \"{{{answer}}}\""
            yield Problem(("answer",), message, code="unknown-name")


class Inference(Table):
    noun = "an inference"

    needs: Annotated[OneOrMore[ClueId], Field(min_length=1)]
    rules_out: dict[QuestionId, Annotated[OneOrMore[str], Field(min_length=1)]] = Field(
        default_factory=dict
    )
    explains: ClueId | None = None
    because: Prose
    when: Condition | None = None

    @classmethod
    def home_of(cls, key: str) -> str:
        if key in ("rules_in", "proves", "points_to", "implicates"):
            return "an inference only rules candidates out, so list the others in 'rules_out'"
        return "an inference's words go in 'because'" if key == "text" else ""

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        ruled_out, needs = raw.get("rules_out", {}), raw.get("needs")
        if not isinstance(ruled_out, dict):
            message = 'name the question after a dot: rules_out.who = ["orme"]'
            yield Problem(("rules_out",), message, code="wrong-type")
            return
        if not ruled_out and "explains" not in raw and raw.keys() <= set(cls.key_names()):
            message = "an inference needs 'rules_out', or 'explains' for a false lead"
            yield Problem((), message, code="missing-key")
        if _blank(raw.get("because")):
            yield Problem(("because",), "'because' cannot be empty", code="bad-value")
        for index, clue in enumerate(needs if isinstance(needs, list) else ()):
            if isinstance(clue, str) and needs and needs.index(clue) < index:
                yield Problem(("needs", index), f"'{clue}' is listed twice", code="duplicate-id")
        for question, ids in ruled_out.items():
            candidates = context.raw("questions", question, "candidates")
            for path, id in _entries(("rules_out", question), ids) if candidates else ():
                if isinstance(id, str) and id not in candidates:
                    message = no_candidate(f"the question '{question}'", id, candidates)
                    yield Problem(path, message, code="unknown-name")


def _entries(path: KeyPath, value: Any) -> list[tuple[KeyPath, Any]]:
    if isinstance(value, list):
        return [((*path, index), each) for index, each in enumerate(value)]
    return [(path, value)]
