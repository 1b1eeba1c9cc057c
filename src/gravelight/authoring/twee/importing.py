"""Imports Twine's files as an adventure."""

from collections.abc import Sequence
from pathlib import Path

import tomli

from gravelight.authoring.twee import exits
from gravelight.authoring.twee.assignments import assignment_step
from gravelight.authoring.twee.contents import Contents, sort_passages
from gravelight.authoring.twee.expressions import Translator, converted, literal
from gravelight.authoring.twee.going_back import lead_back
from gravelight.authoring.twee.layout import as_toml
from gravelight.authoring.twee.locks import lock
from gravelight.authoring.twee.node_builder import NodeBuilder
from gravelight.authoring.twee.node_ids import NodeIds
from gravelight.authoring.twee.parts import Assign, Jump, Link, Part, Words, terms_in, walk
from gravelight.authoring.twee.passages import Passage, Spot, Story, refusal
from gravelight.authoring.twee.reading import read_story
from gravelight.authoring.twee.scenes import ImportedStory, Scene
from gravelight.authoring.twee.simplifying import simplify
from gravelight.authoring.twee.terms import Unsupported, constant
from gravelight.authoring.twee.time_limit import time_limit
from gravelight.authoring.twee.variables import Variables
from gravelight.core.errors import GravelightError
from gravelight.core.matching import rationed_suggestions
from gravelight.core.safe_text import printable, slug
from gravelight.storage.disk import write_atomically
from gravelight.story.loader import FORMAT
from gravelight.story.sources.limits import MOST_CHOICES, TooLarge, check_data_size, check_text_size
from gravelight.story.sources.paths import MAIN_FILE
from gravelight.story.vocabulary import Value


def import_story(
    paths: Sequence[Path], folder: Path, system: str, title: str | None, format: str | None = None
) -> ImportedStory:
    target = folder / MAIN_FILE
    try:
        if target.exists() or target.is_symlink():
            raise GravelightError(f"{target} already exists; import into another folder")
        story = read_story(paths, title)
    except OSError as error:
        raise GravelightError(f"cannot use {error.filename}: {error.strerror}") from None
    file = printable(str(paths[0]))
    with rationed_suggestions():
        imported = _translated(story, file, system, format)
    written = as_toml(imported)
    _refuse_if_too_large(imported, written, file)
    write_atomically(target, written.encode())
    return imported


def _refuse_if_too_large(imported: ImportedStory, written: str, file: str) -> None:
    """Refuse an import that would not load, naming the passage that is too large."""
    try:
        check_text_size(written)
        check_data_size(tomli.loads(written), authored=True)
    except TooLarge as error:
        spots = (each.spot for each in imported.scenes if error.path[:2] == ("nodes", each.id))
        spot = next(spots, Spot(file, 1))
        raise refusal(spot.file, spot.line, error.message, "too-large") from None
    for scene in imported.scenes:
        if len(scene.choices) > MOST_CHOICES:
            message = f"a passage can have at most {MOST_CHOICES:,} links"
            raise refusal(scene.spot.file, scene.spot.line, message, "too-large")


def _translated(story: Story, file: str, system: str, format: str | None) -> ImportedStory:
    contents = sort_passages(story, file, format)
    simplify(contents)
    variables = Variables(contents.everything)
    nodes = NodeIds(contents.scenes)
    setup = _beyond_first_values(contents.setup, Translator(variables, nodes.ids, contents.start))
    lock(contents, Translator(variables, nodes.ids, contents.start))
    scenes = [_scene(*each, nodes, variables) for each in contents.scenes.values()]
    start = nodes.ids[contents.start]
    scenes.sort(key=lambda scene: scene.id != start)
    if opening := _opening(setup, contents, nodes, variables, Spot(file, 1)):
        scenes.insert(0, opening)
    lead_back(scenes, variables, nodes)
    temporary = {ours for theirs, ours in variables.names.items() if theirs.startswith("_")}
    exits.break_loops(scenes, nodes, temporary)
    header: dict[str, Value] = {
        "format": FORMAT,
        "id": slug(story.title).strip("-") or "story",
        "title": story.title or "Untitled",
        **contents.details,
        "system": system,
        "start": scenes[0].id,
    }
    scenes += nodes.added.values()
    return ImportedStory(
        str(contents.format),
        header,
        variables.declarations(),
        nodes.routines.tables,
        scenes,
        contents.notes,
        contents.remarks,
    )


def _scene(passage: Passage, parts: list[Part], nodes: NodeIds, variables: Variables) -> Scene:
    scene = Scene(nodes.ids[passage.name], passage.header, passage.name)
    if passage.name.casefold().replace(" ", "-") != scene.id:
        scene.remarks.append(f"In Twine: {passage.name}")
    if passage.tags:
        scene.remarks.append(f"Tags: {' '.join(passage.tags)}")
    with time_limit(passage.file, passage.line, len(passage.text)):
        builder = NodeBuilder(scene, nodes, Translator(variables, nodes.ids, passage.name))
        if not builder.build(parts):
            exits.close(scene, passage.tags, nodes)
    return scene


def _beyond_first_values(setup: list[Part], translator: Translator) -> list[Part]:
    """Move plain assignments to [vars], and return what is left of the set-up."""
    rest: list[Part] = []
    touched: set[str] = set()
    for part in setup:
        if type(part) is Assign and part.name not in touched:
            try:
                value = _fixed_value(part, translator)
                translator.variables.first_values[translator.variables.name_of(part.name)] = value
                continue
            except Unsupported:
                pass  # it becomes a step, and is listed if that fails too
        touched |= {name for term in terms_in([part]) for name in term.variables}
        touched |= {each.name for each in walk([part]) if isinstance(each, Assign)}
        rest.append(part)
    return rest


def _fixed_value(part: Assign, translator: Translator) -> Value:
    assignment_step(part.name, part.term, translator)  # which refuses what no variable can hold
    kind, term = translator.variables.type_of(part.name), part.term
    if term.op == "list" and all(each.op == "value" for each in term.operands):
        return tuple(dict.fromkeys(str(each.value) for each in term.operands))
    if term.op != "value":
        raise Unsupported("it is worked out in play")
    return converted(literal(term.value), kind).value or kind()


def _opening(
    setup: list[Part], contents: Contents, nodes: NodeIds, variables: Variables, spot: Spot
) -> Scene | None:
    """Make a node before the first, if the set-up has more to do than give first values."""
    scene = Scene(nodes.new_id("set-up"), spot)
    onward: Part = Jump(spot, constant(contents.start))
    if any(isinstance(each, Link) for each in walk(setup)):
        onward = Link(spot, [Words("Begin")], [onward])
    builder = NodeBuilder(scene, nodes, Translator(variables, nodes.ids, contents.start))
    builder.build([*setup, Words("\n"), onward])
    if scene.text or scene.title or scene.do or scene.goto != nodes.ids[contents.start]:
        return scene
    contents.notes += scene.notes
    contents.remarks += scene.remarks
    return None
