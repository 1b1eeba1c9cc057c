"""Giving an envoy a loss, a fear or a bond."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.app import App

from gravelight.cases.ties import TieKind, tie_kinds, ties_of
from gravelight.storage.characters import Character
from gravelight.tui.screens.panels import ChoicePanel, LinePanel


def ask_for_a_tie(app: App[Any], envoy: Character, then: Callable[[str, str], object]) -> None:
    """`then` is given the kind of tie and its words, which are empty to take it away."""
    kinds, now = list(tie_kinds().values()), ties_of(envoy)

    def ask_which(index: int | None) -> None:
        if index is not None:
            panel = ChoicePanel(kinds[index].question, [*kinds[index].choices, "none"])
            app.push_screen(panel, partial(ask_name, kinds[index]))

    def ask_name(kind: TieKind, index: int | None) -> None:
        def named(name: str | None) -> None:
            if name is not None:
                then(kind.id, kind.written(choice, name))

        if index is None:
            return
        if (choice := [*kind.choices, ""][index]) and kind.is_a_person:
            app.push_screen(LinePanel(choice.capitalize(), "Their name, if you like:"), named)
        else:
            named("")

    labels = [f"{each.id.capitalize()}: {now[each.id] or 'none'}" for each in kinds]
    heading = f"{envoy.member.name}'s ties, which new cases will use"
    app.push_screen(ChoicePanel(heading, labels), ask_which)
