"""Compiled expressions and the shortcuts for plain text give what the plain way gives."""

import random
import re
from types import SimpleNamespace

import pytest

from gravelight import load_adventure
from gravelight.core.errors import StoryError


def number(rng, depth):
    """A random expression that is valid both in a story and in Python."""
    if depth == 0:
        return rng.choice(["a", "b", "0", "1", "2", "7"])
    left, right = number(rng, depth - 1), number(rng, rng.randrange(depth))
    if rng.random() < 0.2:
        return f"({left} if {truth(rng, depth - 1)} else {right})"
    sum = f"{rng.choice(['', '', '-', '+'])}{left} {rng.choice('+-*/%')} {right}"
    return rng.choice([sum, f"({sum})"])


def truth(rng, depth):
    def compared():
        return f" {rng.choice(['==', '!=', '<', '<=', '>', '>='])} {number(rng, depth)}"

    if depth and rng.random() < 0.5:
        parts = [truth(rng, depth - 1) for _ in range(rng.randint(2, 3))]
        return f"({rng.choice(['', 'not '])}{rng.choice([' and ', ' or ']).join(parts)})"
    comparison = number(rng, depth) + compared()
    return rng.choice(["lit", "true", "false", comparison, comparison, comparison + compared()])


def compiled(write_story, texts):
    nodes = (f"[nodes.n{n}]\nending = 'other'\ntext = '''{t}'''\n" for n, t in enumerate(texts))
    head = "[vars]\na = 0\nb = 0\nlit = true\n[nodes.start]\nending = 'other'\ntext = ''\n"
    adventure = load_adventure(write_story(head + "".join(nodes)))
    return [adventure.nodes[f"n{n}"].text for n in range(len(texts))]


def scope(**variables):
    return SimpleNamespace(state=SimpleNamespace(variables=variables), at_rest=False)


def test_an_expression_gives_what_python_does_with_division_rounded_down(write_story):
    rng = random.Random(1)
    sources = [rng.choice([number, truth, truth])(rng, rng.randrange(3)) for _ in range(300)]
    texts = compiled(write_story, [f"{{{source}}}" for source in sources])
    for source, text in zip(sources, texts, strict=True):
        python = compile(source.replace("/", "//"), "expression", "eval")
        for _ in range(6):
            values = {"a": rng.randint(-2, 7), "b": rng.randint(0, 2), "lit": rng.random() < 0.5}
            try:
                expected = eval(python, {"true": True, "false": False, **values})
            except ZeroDivisionError:
                with pytest.raises(StoryError, match="divides by zero"):
                    text.line(scope(**values))
            else:
                assert text.line(scope(**values)) == str(expected).lower(), (source, values)


def test_text_breaks_at_blank_lines_whether_or_not_it_has_an_expression(write_story):
    rng, pieces = random.Random(1), ["ash", "é.", " ", " ", "\t", "\n", "\n"]
    sources = ["".join(rng.choices(pieces, k=rng.randrange(9))) for _ in range(150)]
    plain = compiled(write_story, sources)
    with_a_blank = compiled(write_story, [source + "{''}" for source in sources])
    for source, *texts in zip(sources, plain, with_a_blank, strict=True):
        blocks = (" ".join(block.split()) for block in re.split(r"\n[ \t]*\n", source))
        expected = [block for block in blocks if block]
        for text in texts * 2:  # the second reading may be one that was kept
            assert [each.text for each in text.paragraphs(scope())] == expected, source
            assert text.line(scope()) == " ".join(expected)
