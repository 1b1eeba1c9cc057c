"""Loads an adventure in three stages: sources, expansion and validation."""

from collections.abc import Callable
from pathlib import Path

from gravelight.core.errors import FileRefused
from gravelight.core.matching import rationed_suggestions
from gravelight.story.adventure import Adventure
from gravelight.story.codes import Invalid
from gravelight.story.expansion.rewrites import expand
from gravelight.story.expansion.source_map import SourceMap
from gravelight.story.load_result import LoadResult
from gravelight.story.sources.definitions import FaultList, gather
from gravelight.story.sources.includes import open_adventure, read_included
from gravelight.story.sources.paths import main_file
from gravelight.story.sources.providers import DISK, Provider
from gravelight.story.sources.source import Source
from gravelight.story.validation.schema import sections
from gravelight.story.validation.validator import Validator
from gravelight.story.vocabulary import Vocabulary

FORMAT = 1

VocabularyOf = Callable[[str], Vocabulary]  # raises Invalid for a system that it does not know


def load(path: Path, vocabulary_of: VocabularyOf, provider: Provider = DISK) -> Adventure:
    """Load a file, a folder or a zip. Raises FileRefused, with every fault."""
    return load_with_faults(path, vocabulary_of, provider).adventure()


def load_with_faults(
    path: Path, vocabulary_of: VocabularyOf, provider: Provider = DISK
) -> LoadResult:
    """Load as much as is sound. Raises FileRefused only if some file cannot be read at all."""
    path = main_file(path, provider)
    main_path, provider = open_adventure(path, provider)
    main = Source.read(main_path, provider, authored=True)
    main.require_format("adventure", FORMAT)
    if isinstance(main.data.get("version"), float):  # 1.10 is not 1.1
        main.data["version"] = main.as_written(("version",))
    vocabulary = _vocabulary(main, vocabulary_of)
    files = [main, *read_included(main_path, main, provider)]
    faults = FaultList(main)
    source_map = SourceMap(main, gather(files, sections(vocabulary), faults))

    expand(source_map, vocabulary)

    with rationed_suggestions():
        validator = Validator(source_map, vocabulary, faults)
        header, tables = validator.header(files), validator.tables()
    context, variables = validator.context, validator.variables
    return LoadResult(path, files, source_map, header, context, variables, tables, faults)


def _vocabulary(main: Source, vocabulary_of: VocabularyOf) -> Vocabulary:
    try:
        if not isinstance(system := main.data.get("system"), str):
            message = "an adventure needs a rule system's name as 'system', in quotes"
            raise Invalid("missing-key" if system is None else "wrong-type", message)
        return vocabulary_of(system)
    except Invalid as error:
        raise FileRefused([main.fault(("system",), str(error), code=error.code)]) from None
