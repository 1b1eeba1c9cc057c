"""Knows a setting's or a plot's file by its name."""

from pathlib import Path

from gravelight.story.sources.providers import DISK

SETTING, PLOT = ".setting.toml", ".plot.toml"


def part_files(path: Path) -> list[Path]:
    """List the file, if it is one; or those in a folder that is no adventure, two levels deep."""
    found = [path]
    if DISK.is_folder(path) and not DISK.exists(path / "adventure.toml"):
        found = [path / name for name in DISK.names_in(path)]
        found += [each / name for each in found for name in DISK.names_in(each)]
    return [
        each
        for each in found
        if each.name.endswith((SETTING, PLOT)) and not each.name.startswith(".")
    ]


def id_of(path: Path) -> str:
    return path.name.rsplit(".", 2)[0]
