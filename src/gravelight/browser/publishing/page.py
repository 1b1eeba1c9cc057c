"""Putting a page together: the cover, the scripts, and the runtime as packed text."""

import json
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template

from gravelight.browser.publishing import contents, npm
from gravelight.browser.publishing.bytecode import Files, compiled, zipped
from gravelight.browser.publishing.packing import packed
from gravelight.browser.publishing.pins import NPM, WHEELS, Progress
from gravelight.browser.publishing.stories import Story, files_of
from gravelight.browser.publishing.wheels import FOR_THE_PAGE, wheels
from gravelight.core.errors import GravelightError

_BROWSER = files("gravelight.browser")
_SCRIPTS = ("fit.js", *(f"in_page/{e}.js" for e in ("storage", "terminal", "python", "start")))
_WHOLE_GAME = "Solo tabletop horror, with the program as your game master."


def make_page(
    stories: Sequence[Story], progress: Progress, *, is_whole_game: bool, storage: str
) -> bytes:
    """Return the HTML file. `storage` names the place where a browser keeps its saves."""
    systems = {each.system for each in stories}
    python = files_of(stories) | contents.program(None if is_whole_game else systems)
    unplayed = set() if is_whole_game else contents.own_systems().keys() - systems
    pyodide, xterm, unicode = (npm.package(*each, progress) for each in NPM.items())
    fetched = wheels(WHEELS, progress, FOR_THE_PAGE)
    python |= contents.packages(fetched) | contents.standard_library(pyodide["python_stdlib.zip"])
    try:
        python = compiled(python, partial(contents.form_of, unplayed), pyodide, progress)
    except GravelightError as error:
        progress(f"{error}\nSo the page is not compiled. It will play, but be slower to start.")
    licences = {
        # Pyodide's package holds neither its own licence nor Python's.
        **{name: _own(f"publishing/licences/{name}.txt") for name in ("Pyodide", "Python")},
        "xterm.js": xterm["LICENSE"].decode(),
        "xterm.js's Unicode addon": unicode["LICENSE"].decode(),
        **{str(pin): contents.licence_of(each) for pin, each in zip(WHEELS, fetched, strict=True)},
    }
    parts = {
        **{name: pyodide[name] for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")},
        **_python_parts(python),
        "xterm.mjs": xterm["lib/xterm.mjs"],
        "unicode.mjs": unicode["lib/addon-unicode11.mjs"],
    }
    with ThreadPoolExecutor() as threads:  # compressing is most of the work
        packed_parts = "\n".join(threads.map(_part, parts, parts.values()))
    lock = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}
    edition = {"storage": storage, "isWholeGame": is_whole_game, "lock": lock}
    script = "\n".join(map(_own, _SCRIPTS))
    page = Template(_own("in_page/page.html")).substitute(
        title=escape("Gravelight" if is_whole_game else stories[0].header.title),
        summary=escape(_WHOLE_GAME if is_whole_game else stories[0].header.summary),
        cover="\n".join(_cover(stories, is_whole_game)),
        style=xterm["css/xterm.css"].decode() + _own("in_page/page.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        edition=escape(json.dumps(edition)),
        licences="\n".join(
            f"<h3>{escape(name)}</h3><pre>{escape(text, quote=False)}</pre>"
            for name, text in licences.items()
        ),
        parts=packed_parts,
    )
    return page.encode()


def _own(name: str) -> str:
    return _BROWSER.joinpath(name).read_text("utf-8")


def _python_parts(python: Files) -> Mapping[str, bytes]:
    """Return the standard library as a zip, and the other files end to end after their list."""
    root = contents.STANDARD_LIBRARY
    standard = {p.removeprefix(root): python[p] for p in sorted(python) if p.startswith(root)}
    others = {path: python[path] for path in sorted(python) if not path.startswith(root)}
    listing = json.dumps([(path, len(content)) for path, content in others.items()]).encode()
    return {
        "python_stdlib.zip": zipped(standard),
        "files": b"".join([listing, b"\n", *others.values()]),
    }


def _part(name: str, content: bytes) -> str:
    return f'<script type="text/plain" id="{name}">{packed(content)}</script>'


def _cover(stories: Sequence[Story], is_whole_game: bool) -> Iterator[str]:
    if is_whole_game:
        yield f"<h1>Gravelight</h1><p>{_WHOLE_GAME}</p>"
    level = "h2" if is_whole_game or stories[1:] else "h1"
    for header in (each.header for each in stories):
        yield f"<{level}>{escape(header.title)}</{level}>"
        if header.author:
            yield f'<p class="quiet">{escape(header.author)}</p>'
        if header.summary:
            yield f"<p>{escape(header.summary)}</p>"
        if header.content_notes:
            yield f'<p class="quiet">Content: {escape(", ".join(header.content_notes))}</p>'
