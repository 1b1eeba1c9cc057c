"""An editor: pygls's own client, talking to one `gravelight lsp` over its standard streams."""

import asyncio
import re
import sys
from pathlib import Path

import pytest
from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

MAIN = """\
format = 1
id = "tale"
title = "Tale"
system = "chill"
start = "hall"
include = ["rooms/*.toml"]

[vars]
lit = false
knocks = 0

[items.lamp]
name = "A lamp"

[nodes.hall]
title = "The hall"
text = "It is lit by a lamp. {if lit}You can see.{end if}"  # lit, lamp, cellar

[[nodes.hall.choices]]
text = "Light up"
do = [{ set.lit = true }, { give = "lamp" }, { add.knocks = 1 }]

[[nodes.hall.choices]]
text = "Go down"
when = "lit and has('lamp')"
do = [{ call = "leave", with = { way = "cellar", thing = "lamp", word = "lamp" } }]

[routines.leave]
params = { way = "hall", thing = "lamp", word = "cellar" }
do = [{ say = "You say {word}." }, { if = "has(thing) and knocks > 0", then = "way" }]
"""
CELLAR = """\
[nodes.cellar]
text = '''
Cold. {knocks} knocks, and {visits('cellar')} visits.'''
ending = "victory"
"""
ENCODINGS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Editor:
    """In a text, ‸ marks the cursor."""

    def __init__(self, encoding="utf-16"):
        self.loop, self.client = asyncio.new_event_loop(), LanguageClient("test", "1")
        self.codec, self.unit = ENCODINGS[encoding]
        self.folder, self.texts, self.published, self.shown = Path(), {}, {}, []
        self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda params: self.published.update({params.uri: params.diagnostics})
        )
        self.client.feature(lsp.WINDOW_SHOW_MESSAGE)(lambda params: self.shown.append(params))
        start = "from gravelight.cli.main import main; main()"
        self.wait(self.client.start_io(sys.executable, "-c", start, "lsp"))
        general = lsp.GeneralClientCapabilities(position_encodings=[encoding])
        self.ask(lsp.INITIALIZE, lsp.InitializeParams(lsp.ClientCapabilities(general=general)))
        self.tell(lsp.INITIALIZED, lsp.InitializedParams())

    def wait(self, awaitable):
        return self.loop.run_until_complete(asyncio.wait_for(awaitable, 60))

    def ask(self, method, params):
        async def request():
            return await self.client.protocol.send_request_async(method, params)

        return self.wait(request())

    def tell(self, method, params):
        async def notify():
            self.client.protocol.notify(method, params)

        self.wait(notify())

    def quit(self):
        self.ask(lsp.SHUTDOWN, None)
        self.tell(lsp.EXIT, None)
        self.wait(self.client.stop())
        self.loop.close()

    def uri(self, name):
        return name if ":" in name else (self.folder / name).as_uri()

    def type(self, text, name="adventure.toml"):
        """Open or change the file without saving it."""
        uri, above = self.uri(name), re.split(r"\r?\n", text.partition("‸")[0])
        self.file = lsp.TextDocumentIdentifier(uri)
        self.cursor = lsp.Position(len(above) - 1, len(above[-1].encode(self.codec)) // self.unit)
        was_open, self.texts[uri] = uri in self.texts, text.replace("‸", "")
        if was_open:
            whole = lsp.TextDocumentContentChangeWholeDocument(self.texts[uri])
            file = lsp.VersionedTextDocumentIdentifier(version=2, uri=uri)
            self.tell(lsp.TEXT_DOCUMENT_DID_CHANGE, lsp.DidChangeTextDocumentParams(file, [whole]))
        else:
            item = lsp.TextDocumentItem(uri, "toml", 1, self.texts[uri])
            self.tell(lsp.TEXT_DOCUMENT_DID_OPEN, lsp.DidOpenTextDocumentParams(item))
        return self

    def change(self, old, new, name="adventure.toml"):
        """Type the file as it is saved, but for one change."""
        saved = (self.folder / name).read_text("utf-8")
        assert old in saved
        return self.type(saved.replace(old, new, 1), name)

    def point(self, marked, name="adventure.toml"):
        return self.change(marked.replace("‸", ""), marked, name)

    def close_all(self):
        while self.texts:
            file = lsp.TextDocumentIdentifier(self.texts.popitem()[0])
            self.tell(lsp.TEXT_DOCUMENT_DID_CLOSE, lsp.DidCloseTextDocumentParams(file))

    def name_of(self, uri):
        return uri.removeprefix(self.folder.as_uri() + "/")

    def text_of(self, uri):
        return self.texts.get(uri) or (self.folder / self.name_of(uri)).read_bytes().decode()

    def index(self, text, position):
        lines = text.split("\n")
        before = lines[position.line].encode(self.codec)[: position.character * self.unit]
        return sum(len(e) + 1 for e in lines[: position.line]) + len(before.decode(self.codec))

    def marked(self, uri, span):
        """Return the file's name, the line from 1, and the text of the span."""
        text = self.text_of(uri)
        written = text[self.index(text, span.start) : self.index(text, span.end)]
        return self.name_of(uri), span.start.line + 1, written

    def applied(self, uri, edits):
        text = self.text_of(uri)
        for edit in sorted(edits, key=lambda each: each.range.start, reverse=True):
            start, end = self.index(text, edit.range.start), self.index(text, edit.range.end)
            text = text[:start] + edit.new_text + text[end:]
        return text

    def outline(self):
        return self.ask(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL, lsp.DocumentSymbolParams(self.file))

    def faults(self):
        self.outline()  # what has changed is checked before any request is answered
        return sorted(
            (*self.marked(uri, each.range), each.code)
            for uri, faults in self.published.items()
            for each in faults
        )

    def offers(self):
        params = lsp.CompletionParams(self.file, self.cursor)
        return {each.label: each for each in self.ask(lsp.TEXT_DOCUMENT_COMPLETION, params) or ()}

    def accept(self, label):
        """Return the cursor's line once that offer is taken."""
        text = self.applied(self.file.uri, [self.offers()[label].text_edit])
        return text.split("\n")[self.cursor.line]

    def hover(self):
        found = self.ask(lsp.TEXT_DOCUMENT_HOVER, lsp.HoverParams(self.file, self.cursor))
        return found and found.contents.value

    def definitions(self):
        params = lsp.DefinitionParams(self.file, self.cursor)
        found = self.ask(lsp.TEXT_DOCUMENT_DEFINITION, params) or ()
        return [self.marked(each.uri, each.range) for each in found]

    def references(self, with_definitions=False):
        params = lsp.ReferenceParams(lsp.ReferenceContext(with_definitions), self.file, self.cursor)
        found = self.ask(lsp.TEXT_DOCUMENT_REFERENCES, params) or ()
        return [self.marked(each.uri, each.range) for each in found]

    def rename(self, new):
        """Return the new text of each file that would change."""
        edit = self.ask(lsp.TEXT_DOCUMENT_RENAME, lsp.RenameParams(self.file, self.cursor, new))
        changes = edit.changes if edit else {}
        return {self.name_of(uri): self.applied(uri, each) for uri, each in changes.items()}


@pytest.fixture(scope="session")
def editors():
    """One for each way of counting positions, started when it is first needed."""
    started = {}
    yield lambda encoding: started.get(encoding) or started.setdefault(encoding, Editor(encoding))
    for each in started.values():
        each.quit()


@pytest.fixture
def editor(request, editors, tmp_path):
    editor = editors(getattr(request, "param", "utf-16"))
    editor.folder = tmp_path / "the tâle"
    (editor.folder / "rooms").mkdir(parents=True)
    (editor.folder / "adventure.toml").write_text(MAIN, "utf-8", newline="")
    (editor.folder / "rooms/cellar.toml").write_text(CELLAR, "utf-8", newline="")
    editor.main, editor.cellar = MAIN, CELLAR
    yield editor
    editor.close_all()
    assert editor.faults() == []
    shown, editor.shown = editor.shown, []
    assert shown == []  # which is how the server tells of an error of its own
