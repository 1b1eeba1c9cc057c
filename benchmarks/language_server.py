"""Times the language server on Low Water, from an edit to its faults, beside `gravelight check`.

Needs Linux. The server's processor time is given too, since a busy machine alters that less.
"""

import asyncio
import os
import time
from collections.abc import Awaitable
from pathlib import Path
from statistics import median, quantiles

from lsprotocol import types as lsp
from measuring import ENVIRONMENT, GRAVELIGHT, measure
from pygls.lsp.client import LanguageClient

STORY = Path(__file__).parents[1].resolve() / "adventures/low-water"
FILE = STORY / "places/2-chequers.toml"
ROUNDS, EDITS_A_ROUND, AIM = 5, 8, 0.2


class Editor(LanguageClient):
    def __init__(self) -> None:
        super().__init__("benchmark", "1")
        self.faults: asyncio.Queue[list[lsp.Diagnostic]] = asyncio.Queue()
        self.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: self.receive(params))

    def receive(self, params: lsp.PublishDiagnosticsParams) -> None:
        if params.uri == FILE.as_uri():
            self.faults.put_nowait(list(params.diagnostics))

    def processor_seconds(self) -> float:
        fields = Path(f"/proc/{self._server.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    async def timed(self, work: Awaitable[object]) -> tuple[float, float]:
        began, used = time.perf_counter(), self.processor_seconds()
        assert await work, "the server's answer was empty"
        return time.perf_counter() - began, self.processor_seconds() - used

    async def edit(self, text: str, version: int) -> bool:
        """Break a link, in a new way each time, and wait to be told of it."""
        file = lsp.VersionedTextDocumentIdentifier(version=version, uri=FILE.as_uri())
        broken = text.replace('goto = "', f'goto = "no-{version}-', 1)
        change = lsp.TextDocumentContentChangeWholeDocument(broken)
        self.text_document_did_change(lsp.DidChangeTextDocumentParams(file, [change]))
        return any(f"no-{version}-" in each.message for each in await self.faults.get())

    async def complete(self, at: lsp.Position) -> object:
        file = lsp.TextDocumentIdentifier(FILE.as_uri())
        return await self.text_document_completion_async(lsp.CompletionParams(file, at))


async def compare() -> None:
    text, editor = FILE.read_text("utf-8"), Editor()
    above = text[: text.index('goto = "') + len('goto = "')].split("\n")
    link = lsp.Position(len(above) - 1, len(above[-1]))
    began = time.perf_counter()
    await editor.start_io(str(GRAVELIGHT), "lsp", env=ENVIRONMENT)
    await editor.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities()))
    opened = lsp.TextDocumentItem(FILE.as_uri(), "toml", 0, text)
    editor.text_document_did_open(lsp.DidOpenTextDocumentParams(opened))
    await editor.faults.get()
    first = time.perf_counter() - began
    edits, offers, checks = [], [], []
    for _ in range(ROUNDS):  # in turn, so that a busy spell slows both
        checks.append(measure(GRAVELIGHT, "check", STORY).seconds)
        for _ in range(EDITS_A_ROUND):
            edits.append(await editor.timed(editor.edit(text, len(edits) + 1)))
            offers.append(await editor.timed(editor.complete(link)))
    await editor.shutdown_async(None)
    editor.exit(None)
    await editor.stop()

    print(f"The language server on Low Water, {len(edits)} edits")
    print(f"  start to first faults  {first * 1000:5.0f} ms")
    for name, times in {"edit to faults": edits, "completion": offers}.items():
        waits, used = zip(*times, strict=True)
        print(
            f"  {name:22} {median(waits) * 1000:5.0f} ms median, "
            f"{quantiles(waits, n=20)[-1] * 1000:.0f} ms at the 95th percentile; "
            f"{median(used) * 1000:.0f} ms of processor time"
        )
    recheck = median(wait for wait, _ in edits)
    print(f"  gravelight check       {median(checks) * 1000:5.0f} ms, whole process")
    print(
        f"  a re-check takes {recheck / median(checks):.2f} of that; "
        f"the aim of {AIM * 1000:.0f} ms is {'met' if recheck < AIM else 'MISSED'}"
    )


if __name__ == "__main__":
    asyncio.run(compare())
