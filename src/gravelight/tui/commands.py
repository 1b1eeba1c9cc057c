"""Everything that can be done on a screen, found from its keys."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from textual.actions import parse
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen


@dataclass(frozen=True)
class Command:
    name: str
    run: Callable[[], object]
    key: str = ""
    detail: str = ""
    binding: Binding | None = None


@cache
def own_bindings(kind: type[DOMNode]) -> tuple[Binding, ...]:
    """Return a class's bindings, without Textual's own. A subclass's key replaces its base's."""
    bases = (each for each in reversed(kind.__mro__) if each.__module__.startswith("gravelight."))
    listed = (each for base in bases for each in vars(base).get("BINDINGS", ()))
    return tuple({each.key: each for each in Binding.make_bindings(listed)}.values())


def keyed_commands(screen: Screen[Any]) -> Iterator[Command]:
    """Yield a command for each action that can be used now, those for the key bar first."""
    app, seen = screen.app, set()
    for node in (screen.focused or screen).ancestors_with_self:
        for binding in sorted(own_bindings(type(node)), key=lambda each: not each.show):
            namespace, action, parameters = parse(binding.action)
            target = {"app": app, "screen": screen}.get(namespace, node)
            deed = (target, action, parameters)
            if binding.description and deed not in seen and target.check_action(action, parameters):
                seen.add(deed)
                run = partial(app.run_action, binding.action, node)
                key = app.get_key_display(binding)
                yield Command(binding.description, run, key, binding.tooltip, binding)
