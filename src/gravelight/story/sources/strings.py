"""Walks a table as it was written, sound or not."""

from collections.abc import Iterator

from gravelight.story.sources.positions import KeyPath


def values_in(raw: object, path: KeyPath = ()) -> Iterator[tuple[KeyPath, object]]:
    """Yield `raw` and everything within it, in the order written."""
    waiting = [(path, raw)]
    while waiting:
        path, raw = waiting.pop()
        yield path, raw
        if isinstance(raw, dict | list):
            children = raw.items() if isinstance(raw, dict) else enumerate(raw)
            waiting += reversed([((*path, key), child) for key, child in children])


def strings_in(raw: object, path: KeyPath = ()) -> Iterator[tuple[KeyPath, str]]:
    return ((at, each) for at, each in values_in(raw, path) if isinstance(each, str))
