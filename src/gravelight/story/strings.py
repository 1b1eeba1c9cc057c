"""Every quoted value in a table as it was written, sound or not."""

from collections.abc import Iterator

from gravelight.story.positions import KeyPath


def strings_in(raw: object, path: KeyPath = ()) -> Iterator[tuple[KeyPath, str]]:
    waiting = [(path, raw)]
    while waiting:
        path, raw = waiting.pop()
        if isinstance(raw, str):
            yield path, raw
        elif isinstance(raw, dict | list):
            children = raw.items() if isinstance(raw, dict) else enumerate(raw)
            waiting += reversed([((*path, key), child) for key, child in children])
