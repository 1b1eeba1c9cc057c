"""Runs every check on an adventure."""

from collections.abc import Iterator
from pathlib import Path

from gravelight.authoring.check import choices, unused
from gravelight.authoring.check.bare_names import names_taken_as_words
from gravelight.authoring.check.companions import companions_who_never_join
from gravelight.authoring.check.deep import DeepOptions, search
from gravelight.authoring.check.facts import misspelt_facts
from gravelight.authoring.check.failures import endings_for_anyone, failures_that_fall_through
from gravelight.authoring.check.fairness import unfair_questions
from gravelight.authoring.check.leads import stuck_leads
from gravelight.authoring.check.loops import Loops
from gravelight.authoring.check.misreadings import misread_answers, misread_expressions
from gravelight.authoring.check.printed import printed_as_written
from gravelight.authoring.check.proper_names import names_with_an_article
from gravelight.authoring.check.report import Report, findings
from gravelight.authoring.check.survey import Survey
from gravelight.authoring.check.variables import misused_variables
from gravelight.authoring.check.visits import faults_of_visits
from gravelight.authoring.check.words import unused_words
from gravelight.core.errors import Fault, FileRefused
from gravelight.engine.registry import vocabulary_of
from gravelight.story.load_result import LoadResult
from gravelight.story.loader import load_with_faults
from gravelight.story.sources.providers import DISK, Provider


def check_adventure(
    path: Path,
    *,
    deep: DeepOptions | bool = False,
    saves: Path | None = None,
    provider: Provider = DISK,
) -> Report:
    asked_for = [option for option, given in {"--deep": deep, "--saves": saves}.items() if given]
    try:
        loaded = load_with_faults(path, vocabulary_of, provider)
    except FileRefused as refused:
        return Report(findings(refused.faults), skipped=asked_for)
    faults = [*loaded.faults, *faults_between_tables(loaded)]
    if loaded.faults:
        return Report(findings(faults), skipped=asked_for)
    adventure = loaded.adventure()
    options = deep if isinstance(deep, DeepOptions) else DeepOptions()
    searched, routes = search(adventure, options) if deep else (None, {})
    results = None
    if saves:
        from gravelight.authoring.check.saves import try_saves  # slow to import

        results = try_saves(adventure, saves)
    faults += [*routes, *(fault for result in results or () for fault in result.faults())]
    return Report(findings(faults, routes), searched, results)


def faults_between_tables(loaded: LoadResult) -> Iterator[Fault]:
    survey = Survey.of(loaded)
    yield from Loops(loaded).faults()
    yield from faults_of_visits(loaded, survey)
    reached = unused.reached_nodes(loaded, survey)
    yield from unused.unreachable_nodes(loaded, survey, reached)
    yield from unused.unused_variables(loaded, survey)
    yield from unused.unused_items(loaded, survey)
    yield from unused.unused_handouts(loaded, survey)
    yield from unused_words(loaded)
    yield from misspelt_facts(loaded)
    yield from stuck_leads(loaded, survey, reached)
    yield from unfair_questions(loaded, survey)
    yield from failures_that_fall_through(loaded)
    yield from endings_for_anyone(loaded)
    yield from choices.duplicate_labels(loaded)
    yield from printed_as_written(loaded)
    yield from names_taken_as_words(loaded)
    yield from misused_variables(loaded)
    yield from misread_expressions(loaded)
    yield from misread_answers(loaded)
    yield from companions_who_never_join(loaded)
    yield from names_with_an_article(loaded)
    for file in loaded.files:
        yield from choices.misfiled_choices(file)
