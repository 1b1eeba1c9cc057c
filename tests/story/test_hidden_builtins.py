"""A new built-in never takes a name away from an adventure's variable."""

from dataclasses import replace

import pytest

from gravelight.engine.registry import installed_systems, vocabulary_of
from gravelight.story.validation.expressions import compile_expression
from gravelight.story.vocabulary import Builtin, Context


@pytest.mark.parametrize("system", installed_systems())
def test_a_variable_may_have_the_name_of_any_builtin(start, system):
    builtins = vocabulary_of(system).builtins
    names = sorted({"min", "max", "abs", "count", "roll", *(e.split(".")[0] for e in builtins)})
    declared = "".join(f"{name} = 1\n" for name in names)
    text = f"{{{' + '.join(names)}}} {{visits('start')}} {{clock.day}}"
    body = f'[vars]\n{declared}[nodes.start]\ntext = "{text}"\nending = "other"'
    game = start(body, party=None, system=system)
    assert f"{len(names)} 1 1" in [event.text for event in game.opening if event.type == "text"]


def test_a_bare_builtin_is_read_unless_a_variable_hides_it():
    vocabulary = replace(vocabulary_of("chill"), builtins={"luck": Builtin(int, lambda _: 7)})
    assert compile_expression("luck", Context(vocabulary, {})).evaluate(None) == 7
    assert compile_expression("luck", Context(vocabulary, {}, {"luck": str})).type is str
