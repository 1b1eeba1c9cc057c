import json

import pytest
import tomli
from jsonschema import Draft7Validator

from gravelight import GravelightError, load_adventure
from gravelight.authoring.schema.builder import schema_text
from gravelight.authoring.schema.glossary import Glossary
from gravelight.engine.registry import find_system, installed_systems, vocabulary_of
from gravelight.storage.library import bundled
from gravelight.story.loader import load_with_faults

SCHEMA = json.loads(schema_text("chill"))
VALIDATOR = Draft7Validator(SCHEMA)
NODE = '[nodes.start]\ntext = "Here."\nending = "other"\n'


def keys_in(schema):
    if isinstance(schema, dict):
        for name, inner in schema.items():
            if name == "properties":
                yield from inner.items()
                inner = list(inner.values())
            yield from keys_in(inner)
    elif isinstance(schema, list):
        for inner in schema:
            yield from keys_in(inner)


def test_the_command_prints_a_draft_7_schema(gravelight):
    printed = json.loads(gravelight("schema").stdout)
    Draft7Validator.check_schema(printed)
    assert "draft-07" in printed["$schema"]
    assert "nodes" in printed["properties"]


def test_an_unknown_system_is_wrong_usage(gravelight):
    result = gravelight("schema", "--system", "chil")
    assert result.exit_code == 2
    assert "did you mean 'chill'?" in result.stderr


@pytest.mark.parametrize("system", installed_systems())
def test_every_key_has_a_description_and_a_shape(system):
    keys = list(keys_in(json.loads(schema_text(system))))
    assert {"start", "say", "foes", *["mark"] * (system == "chill")} <= {key for key, _ in keys}
    assert {key for key, schema in keys if not schema.get("description")} == set()
    assert {key for key, schema in keys if list(schema) == ["description"]} == set()


@pytest.mark.parametrize("system", installed_systems())
def test_every_built_in_and_outcome_has_a_description(system):
    glossary, vocabulary = Glossary(find_system(system)), vocabulary_of(system)
    assert set(glossary.builtins) == {*vocabulary.builtins, "roll"}
    for step in vocabulary.steps.values():
        assert set(getattr(step, "outcomes", ())) <= set(glossary.outcomes)


def test_the_systems_names_are_offered():
    assert "martial-arts" in SCHEMA["definitions"]["checks"]["anyOf"][0]["enum"]
    assert "ghoul" in SCHEMA["definitions"]["creatures"]["anyOf"][0]["enum"]


@pytest.mark.parametrize("id", bundled())
def test_each_file_of_a_bundled_adventure_fits(id):
    adventure = load_adventure(id)
    validator = Draft7Validator(json.loads(schema_text(adventure.header.system)))
    for file in load_with_faults(adventure.path, vocabulary_of).files:
        validator.validate(tomli.loads(file.text))


@pytest.mark.parametrize(
    "body",
    [
        NODE + 'check = "Martial Arts"\non.Success = "start"\non.c = [{ say = "Well." }]',
        NODE + 'check = ["STR", "sense"]\nmodifier = "-5 * party.size"\nwho = "Teri Yih"',
        NODE + 'do = [{ if = true, else = "start", once = true }, { fear = 3, cower = "All" }]',
        NODE + 'ask = "Who?"\non."any|thing" = "start"',
        NODE + 'fight = { foes = "mine", surprise = "Both", later = { round = 2, foes = "rat" } }\n'
        '[creatures.mine]\nbase = "Animated Corpse"\nabilities.STA = 9\nsays.falls = "Oh."',
        NODE + 'hurt = { stamina = "1d10", willpower = 2, wound = "light" }',
        NODE + "ammo.revolver = 3",
        NODE + 'visit = "owl"\n[nodes.owl]\ntext = "An owl."\ntime = "1m"\nback = true',
        'version = 1.5\ncontent_notes = "Rats"\n' + NODE,
    ],
)
def test_what_loads_fits(body, write_story):
    path = write_story(body)
    load_adventure(path)
    VALIDATOR.validate(tomli.loads(path.read_text()))


@pytest.mark.parametrize(
    "body",
    [
        'autor = "Me"\n' + NODE,
        "party_size = [1]\n" + NODE,
        "[vars]\nx = 1.5\n" + NODE,
        '[nodes.start]\nending = "other"',
        NODE.replace("other", "victroy"),
        NODE + 'titel = "Here"',
        NODE + 'when = "true"',
        NODE + 'check = "strenght"',
        NODE + 'check = "strength"\non.sucess = "start"',
        NODE + 'check = "strength"\ncolumn = 11',
        NODE + 'check = "strength"\nsay = "Two steps."',
        NODE + 'say = "Hello."\nmodifier = 5',
        NODE + 'on.success = "start"',
        NODE + 'ask = "Who?"',
        NODE + 'do = [{ sya = "Hello." }]',
        NODE + "do = [{ once = true }]",
        NODE + 'do = [{ if = "true", then = [{ random = [{ wieght = 2, then = "start" }] }] }]',
        NODE + "fight.foes = []",
        NODE + 'fight = { foes = "rat", goals.bell = { text = "Ring", round = 2 } }',
        NODE + '[items.axe]\nname = "Axe"\nweapon = "axx"',
        NODE + '[creatures.x]\nbase = "rat"\nskills.boxing = "expert"',
        NODE + '[creatures.x]\nbase = "rat"\nabilities.stamnia = 4',
        '[nodes.start]\ntext = "Here."\nchoices = [{ text = "Go", once = "yes" }]',
    ],
)
def test_what_the_loader_refuses_does_not_fit(body, write_story):
    path = write_story(body)
    with pytest.raises(GravelightError):
        load_adventure(path)
    assert not VALIDATOR.is_valid(tomli.loads(path.read_text()))


def test_an_included_file_needs_no_header_but_half_a_header_is_a_fault():
    assert VALIDATOR.is_valid(tomli.loads(NODE))
    assert not VALIDATOR.is_valid(tomli.loads('format = 1\ntitle = "Half"\n' + NODE))
