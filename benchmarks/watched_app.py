"""`gravelight`, for the monkey: it lists the screens that it opens, and reports each F12."""

import os
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from textual.screen import Screen

from gravelight.cli.main import main
from gravelight.tui import screens
from gravelight.tui.app import GravelightApp


def every_screen() -> set[str]:
    modules = (
        import_module(f"{screens.__name__}.{e.name}") for e in iter_modules(screens.__path__)
    )
    kinds = {each for module in modules for each in vars(module).values() if isinstance(each, type)}
    return {e.__name__ for e in kinds if issubclass(e, Screen) and not e.__subclasses__()}


def watch(app: GravelightApp) -> None:
    def note(screen: Screen) -> None:
        with Path("screens").open("a", encoding="utf-8") as file:
            print(type(screen).__name__, file=file)

    note(app.screen)
    app.screen_change_signal.subscribe(app, note, immediate=True)
    app.action_done = lambda: os.write(1, b"<done>")
    app._bindings.bind("f12", "done", show=False, priority=True)


if __name__ == "__main__":
    mount = GravelightApp.on_mount
    GravelightApp.on_mount = lambda app: (mount(app), watch(app))
    main()
