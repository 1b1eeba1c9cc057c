"""Whatever is done to a file, it is played or refused. Run with more seeds to look further."""

import os
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gravelight.core.errors import StoryError
from gravelight.engine.registry import installed_systems
from gravelight.story.sources.encodings import NotText, decode
from gravelight.story.validation.expressions import compile_expression
from gravelight.story.validation.text import compile_text
from tests.strangers import spoiling

SEEDS = int(os.environ.get("GRAVELIGHT_SEEDS", "2"))
TRIES = {
    spoiling.try_an_adventure: 4,
    spoiling.try_a_character: 1,
    spoiling.try_a_flow: 1,
    spoiling.try_a_save: 1,
    spoiling.try_a_twine_story: 1,
}
WORDS = [*"()+-*/%<>'\"{}#\\.,\n 019né“", "==", " and ", " or ", "not ", " if ", " else ", "**"]
WORDS += ["lit", "true", "True", "clock.day", "roll('2d6')", "visits('start')", "\n\n", "f'", "1e9"]


@pytest.mark.parametrize("system", installed_systems())
@pytest.mark.parametrize("attempt", TRIES, ids=lambda attempt: attempt.__name__)
def test_a_spoilt_file_is_played_or_refused(attempt, system, tmp_path):
    for seed in range(SEEDS * TRIES[attempt]):
        attempt(system, seed + 100 * len(system), tmp_path)


def test_any_expression_has_its_type_or_is_refused(start):
    game = start('[vars]\nn = 7\nlit = true\n[nodes.start]\ntext = "x"\nending = "other"')
    context, run = game.adventure.context, game._halt.run
    chance, sound = spoiling.Random(1), 0
    for _ in range(1000 * SEEDS):
        source = "".join(chance.choices(WORDS, k=chance.randint(1, 6)))
        try:
            expression = compile_expression(source, context, may_roll=True)
        except ValueError:
            continue
        with suppress(StoryError):
            assert type(expression.evaluate(run.what_if())) is expression.type
            sound += 1
    assert sound > 50


def test_any_text_is_shown_or_refused(start):
    game = start('[vars]\nn = 7\nlit = true\n[nodes.start]\ntext = "x"\nending = "other"')
    chance, shown = spoiling.Random(1), []
    for _ in range(500 * SEEDS):
        source = "".join(chance.choices([*WORDS, *["*", "{n}", "{''}", "a"] * 6], k=12))
        with suppress(ValueError):
            shown += compile_text(source, game.adventure.context).paragraphs(game._halt.run)
    assert len(shown) > 200
    for paragraph in shown:
        assert "\0" not in paragraph.text
        assert all(
            0 <= each.start <= each.end <= len(paragraph.text) for each in paragraph.emphasis
        )


@given(st.binary(max_size=40))
def test_any_bytes_are_text_or_refused(raw):
    with suppress(NotText):
        assert "\r" not in decode(raw)
