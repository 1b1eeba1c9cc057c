"""Asking which rule system is meant."""

from collections.abc import Callable, Mapping
from typing import Any

from textual.app import App

from gravelight.engine.registry import find_system, installed_systems
from gravelight.tui.screens.panels import ChoicePanel


def ask_which_rules(
    app: App[Any], then: Callable[[str], object], also: Mapping[str, str] = {}
) -> None:
    """`also` has the labels of any further entries, by what `then` is to be given."""
    titles = {**{name: find_system(name).title for name in installed_systems()}, **also}
    names, panel = list(titles), ChoicePanel("For which rules?", list(titles.values()))

    def chosen(index: int | None) -> None:
        if index is not None:
            then(names[index])

    app.push_screen(panel, chosen)
