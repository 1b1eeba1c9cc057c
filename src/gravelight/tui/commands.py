"""Everything that can be done on a screen, found from its keys."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from textual.actions import parse
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen

from gravelight.tui.widgets.prompt_view import PromptView


@dataclass(frozen=True)
class Command:
    name: str
    run: Callable[[], object]
    key: str = ""
    detail: str = ""


def own_bindings(kind: type[DOMNode]) -> Iterator[Binding]:
    """Yield a class's bindings, without Textual's own. A subclass's key hides its base's."""
    taken: set[str] = set()
    for base in kind.__mro__:
        if base.__module__.startswith("gravelight."):
            bindings = list(Binding.make_bindings(vars(base).get("BINDINGS", ())))
            yield from (each for each in bindings if each.key not in taken)
            taken |= {each.key for each in bindings}


def keyed_commands(screen: Screen[Any]) -> Iterator[Command]:
    """Yield a command for each action that can be used now, those in the key bar first."""
    app, seen = screen.app, set()
    for node in (screen.focused or screen).ancestors_with_self:
        for binding in sorted(own_bindings(type(node)), key=lambda each: not each.show):
            namespace, action, parameters = parse(binding.action)
            target = {"app": app, "screen": screen}.get(namespace, node)
            deed = (target, action, parameters)
            if binding.description and deed not in seen and target.check_action(action, parameters):
                seen.add(deed)
                run = partial(app.run_action, binding.action, node)
                yield Command(
                    binding.description, run, app.get_key_display(binding), binding.tooltip
                )


def answers(screen: Screen[Any]) -> Iterator[Command]:
    for view in screen.query(PromptView):
        for option in view.prompt.options if view.prompt else ():
            yield Command(f"Answer: {option.label}", partial(view.answer, option))
