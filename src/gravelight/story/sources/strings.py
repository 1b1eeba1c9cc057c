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


def strings_in(raw: object, path: KeyPath = ()) -> list[tuple[KeyPath, str]]:
    """List the texts in `raw`, in the order written. Limits on loading bound the recursion."""
    if isinstance(raw, str):
        return [(path, raw)]
    found: list[tuple[KeyPath, str]] = []
    if isinstance(raw, dict | list):
        for key, child in raw.items() if isinstance(raw, dict) else enumerate(raw):
            at = (*path, key)
            found += [(at, child)] if isinstance(child, str) else strings_in(child, at)
    return found
