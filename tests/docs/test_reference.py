"""The reference pages' examples work, and the pages leave no word out."""

import json
import re
from functools import cache

import pytest
import tomli
from jsonschema import Draft7Validator

from gravelight import Game, load_adventure
from gravelight.authoring.schema.builder import schema_text
from gravelight.engine.party import on_offer
from gravelight.engine.registry import installed_systems, vocabulary_of
from tests.docs.pages import examples, prose, read, reference

SYSTEMS = installed_systems()
EXAMPLES = [pytest.param(each, b, id=b.place) for each in SYSTEMS for b in examples(each)]


@cache
def schema_of(system):
    return json.loads(schema_text(system))


@pytest.mark.parametrize(("system", "block"), EXAMPLES)
def test_an_example_fits_the_schema_and_plays(system, block, tmp_path, write_story):
    assert block.language == "toml", "teach this test to run the new kind of example"
    data = tomli.loads(block.text)
    Draft7Validator(schema_of(system)).validate(data)
    if "format" in data:
        path = tmp_path / "example.toml"
        path.write_text(block.text, "utf-8")
    else:
        onward = f'goto = "{next(iter(data["nodes"]))}"' if "nodes" in data else 'ending = "other"'
        path = write_story(f'[nodes.start]\ntext = "Begin."\n{onward}\n{block.text}', system)
    adventure = load_adventure(path)
    party = [id for id in data.get("characters", ()) if id in on_offer(adventure)]
    game = Game.start(adventure, party or None, seed=1)
    for _ in range(200):
        if game.prompt:
            game.answer(game.prompt.options[0] if game.prompt.options else "Pip")
    assert game.ending


def in_code(system):
    return " ".join(re.findall(r"`([^`]+)`", prose("".join(map(read, reference(system))))))


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_key_is_in_the_reference(system):
    tables = [schema_of(system), *schema_of(system)["definitions"].values()]
    keys = {key for table in tables for key in table.get("properties", ())}
    assert {"start", "fight", "foes", "weight"} <= keys
    assert system != "chill" or {"weak_spot", "mark"} <= keys
    assert keys - set(re.findall(r"\w+", in_code(system))) == set()


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_step_outcome_and_built_in_is_in_the_reference(system):
    vocabulary = vocabulary_of(system)
    outcomes = {
        each for step in vocabulary.steps.values() for each in getattr(step, "outcomes", ())
    }
    assert {*vocabulary.steps, *outcomes} - set(re.findall(r"\w+", in_code(system))) == set()
    assert set(vocabulary.builtins) - set(re.findall(r"[\w.]+", in_code(system))) == set()
