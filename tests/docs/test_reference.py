"""The reference pages' examples work, and the pages leave no word out."""

import json
import re

import pytest
import tomli
from jsonschema import Draft7Validator

from gravelight import Game, load_adventure
from gravelight.authoring.schema.builder import schema_text
from gravelight.engine.registry import vocabulary_of
from tests.docs.pages import REFERENCE, examples, read

SCHEMA = json.loads(schema_text("chill"))


@pytest.mark.parametrize("block", examples(), ids=lambda block: block.place)
def test_an_example_fits_the_schema_and_plays(block, tmp_path, write_story):
    assert block.language == "toml", "teach this test to run the new kind of example"
    data = tomli.loads(block.text)
    Draft7Validator(SCHEMA).validate(data)
    if "format" in data:
        path = tmp_path / "example.toml"
        path.write_text(block.text, "utf-8")
    else:
        onward = f'goto = "{next(iter(data["nodes"]))}"' if "nodes" in data else 'ending = "other"'
        path = write_story(f'[nodes.start]\ntext = "Begin."\n{onward}\n{block.text}')
    game = Game.start(load_adventure(path), list(data.get("characters", ())) or None, seed=1)
    for _ in range(200):
        if game.prompt:
            game.answer(game.prompt.options[0])
    assert game.ending


def in_code():
    prose = re.sub(r"```.*?```", "", "".join(map(read, REFERENCE)), flags=re.S)
    return " ".join(re.findall(r"`([^`]+)`", prose))


def test_every_key_is_in_the_reference():
    tables = [SCHEMA, *SCHEMA["definitions"].values()]
    keys = {key for table in tables for key in table.get("properties", ())}
    assert {"start", "fight", "weak_spot", "mark", "weight"} <= keys
    assert keys - set(re.findall(r"\w+", in_code())) == set()


def test_every_step_outcome_and_built_in_is_in_the_reference():
    vocabulary = vocabulary_of("chill")
    outcomes = {
        each for step in vocabulary.steps.values() for each in getattr(step, "outcomes", ())
    }
    assert {*vocabulary.steps, *outcomes} - set(re.findall(r"\w+", in_code())) == set()
    assert set(vocabulary.builtins) - set(re.findall(r"[\w.]+", in_code())) == set()
