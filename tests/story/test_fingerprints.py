"""Saves hold fingerprints, so these must never change."""

from dataclasses import make_dataclass

import pytest

from gravelight import load_adventure
from gravelight.core.dice import Formula
from gravelight.story.clock import Span
from gravelight.story.validation.steps import fingerprint

RELEASED = {
    'time = "until 21:00"': "67a2b4139641",
    'hurt.stamina = "2d10x2+1"': "89f0346e8903",
}


@pytest.mark.parametrize("step", RELEASED)
def test_a_released_fingerprint_stands_whatever_the_classes_are_called(
    write_story, monkeypatch, step
):
    for kind in (Span, Formula):
        monkeypatch.setattr(kind, "__repr__", lambda _: "Renamed()")
    path = write_story(f'[nodes.start]\ntext = "x"\nending = "other"\n{step}')
    assert fingerprint(load_adventure(path).nodes["start"].steps) == RELEASED[step]


def test_any_other_class_counts_only_by_its_fields():
    first, second = (make_dataclass(name, ["size"]) for name in ("First", "Second"))
    assert fingerprint([first(first(1))]) == fingerprint([second(second(1))])
    assert fingerprint(first(1)) != fingerprint(first(2))
