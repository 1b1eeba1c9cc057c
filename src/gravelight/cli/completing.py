"""What the shell offers on Tab. It goes by the names of files, so as not to wait for the engine."""

from pathlib import Path

import click
from click.shell_completion import CompletionItem

Offers = list[CompletionItem]


def adventures(context: click.Context, parameter: click.Parameter, typed: str) -> Offers:
    from gravelight.storage.folders import adventures_folder

    folders = (adventures_folder(), Path())
    found = {path.parent.name for each in folders for path in each.glob("*/adventure.toml")}
    return _offers(found, typed, or_files=True)


def saves(context: click.Context, parameter: click.Parameter, typed: str) -> Offers:
    paths = _folder(context).glob("[!.]*.save.toml")
    stems = (path.name.removesuffix(".save.toml") for path in paths)
    names = {stem.partition("--")[2].partition("--")[0] or stem for stem in stems}
    names = {"autosave" if name.startswith("autosave-") else name for name in names}
    return _offers(names, typed, or_files=True)


def systems(context: click.Context, parameter: click.Parameter, typed: str) -> Offers:
    from importlib.metadata import entry_points

    return _offers(entry_points(group="gravelight.systems").names, typed)


def characters(context: click.Context, parameter: click.Parameter, typed: str) -> Offers:
    from gravelight.core.errors import GravelightError
    from gravelight.storage.roster import Roster

    try:
        return _offers(set(Roster(_folder(context)).read().living), typed)
    except GravelightError:
        return []


def _folder(context: click.Context) -> Path:
    from gravelight.storage.folders import saves_folder

    chosen = context.params.get("saves")
    return _folder(context.parent) if context.parent and not chosen else saves_folder(chosen)


def _offers(names: set[str], typed: str, *, or_files: bool = False) -> Offers:
    """Return the names that fit. Files go first: Click's bash script drops all before them."""
    files = [CompletionItem(typed, type="file")] if or_files else []
    return files + [CompletionItem(name) for name in sorted(names) if name.startswith(typed)]
