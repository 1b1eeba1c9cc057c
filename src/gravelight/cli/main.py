"""The `gravelight` command. Each command imports what it needs only when it runs."""

import gc
import sys
from importlib import import_module
from keyword import iskeyword
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

import click

from gravelight.cli import commands, stopping, streams
from gravelight.cli.options import (
    examples,
    open_saves,
    plain_option,
    saves_option,
)
from gravelight.core.errors import GravelightError

# Python's 700 has it walk a large adventure over and over while that is being read.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000
_CLICKS_OWN = (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError)


class _Commands(click.Group):
    _is_the_program = False

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        """Run as the program. A test that invokes a command skips this, and sees tracebacks."""
        self._is_the_program = True
        try:
            return super().__call__(*arguments, **options)
        finally:
            self._is_the_program = False
            gc.freeze()  # or Python walks every object, more than once, before it exits

    def list_commands(self, context: click.Context) -> list[str]:
        return sorted(module.name.rstrip("_") for module in iter_modules(commands.__path__))

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name not in self.list_commands(context):
            return None
        module = name + ("_" if iskeyword(name) else "")
        command: click.Command = getattr(import_module(f"{commands.__name__}.{module}"), module)
        command.short_help = (command.help or "").partition("\n")[0]  # wrapped, and not cut short
        return command

    def invoke(self, context: click.Context) -> Any:
        streams.set_encodings()
        gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
        try:
            return super().invoke(context)
        except GravelightError as error:
            stopping.say(str(error))
        except KeyboardInterrupt:
            stopping.interrupted(context)
        except _CLICKS_OWN:
            raise
        except Exception as error:
            if not self._is_the_program:
                raise
            stopping.failed(context, error)
        finally:
            stopping.close(context)
        raise click.exceptions.Exit(1)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=examples("", "play warwick-house", "new my-story", "play --help"),
)
@click.version_option(package_name="gravelight")
@plain_option
@saves_option
@click.pass_context
def main(context: click.Context, plain: bool, saves: Path | None) -> None:
    """Play solo tabletop adventures. With no command, opens the library."""
    context.obj = saves
    if context.invoked_subcommand:
        if plain:
            raise click.UsageError("--plain goes after the command's name")
    elif plain:
        from gravelight.plain.library import PlainLibrary

        streams.require_open()
        PlainLibrary(open_saves(saves), sys.stdin, sys.stdout).run()
    else:
        from gravelight.tui.app import GravelightApp

        streams.require_terminal()
        GravelightApp(open_saves(saves)).run()
