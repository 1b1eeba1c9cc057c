"""Speaks the Language Server Protocol, and turns its positions to and from offsets."""

import asyncio
import logging
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import from_fs_path, to_fs_path

from gravelight.authoring.check.report import Finding
from gravelight.authoring.lsp import rename as renaming
from gravelight.authoring.lsp.buffers import Buffers
from gravelight.authoring.lsp.completion import completions
from gravelight.authoring.lsp.documents import Document
from gravelight.authoring.lsp.hover import hover
from gravelight.authoring.lsp.names import AdventureNames, Occurrence, Symbol
from gravelight.authoring.lsp.occurrences import definitions, occurrences, symbol_at
from gravelight.authoring.lsp.outline import outline
from gravelight.authoring.lsp.projects import Projects

PAUSE = 0.01  # seconds before a check, so that keys typed during the last one make one more
_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}
_UNNAMED = Path("/unsaved").absolute()  # where a buffer that has no file is taken to be


class _Cursor(NamedTuple):
    names: AdventureNames
    document: Document
    offset: int


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts are asked for: pygls applies a change by lines that end at U+2028 too.
        whole = lsp.TextDocumentSyncKind.Full
        super().__init__("gravelight", version("gravelight"), text_document_sync_kind=whole)
        self.buffers = Buffers()
        self.projects = Projects(self.buffers)
        self._uris: dict[Path, str] = {}  # as the editor spells them
        self._changed: set[Path] = set()
        self._published: dict[Path, list[lsp.Diagnostic]] = {}

    def report_server_error(self, error: Exception, source: Any) -> None:
        if not isinstance(error, JsonRpcException):  # which the editor has had as its answer
            super().report_server_error(error, source)

    def path_of(self, uri: str) -> Path:
        file = to_fs_path(uri) if uri.startswith("file:") else None
        return self.buffers.real(Path(file) if file else _UNNAMED / quote(uri, safe=""))

    def uri_of(self, path: Path) -> str:
        return self._uris.get(path) or from_fs_path(str(path)) or ""

    def range_of(self, document: Document, span: range) -> lsp.Range:
        return document.range_of(span, self.workspace.position_codec)

    def location_of(self, occurrence: Occurrence) -> lsp.Location:
        document, _, span = occurrence
        return lsp.Location(self.uri_of(document.path), self.range_of(document, span))

    def note_change(self, uri: str) -> None:
        """Take in a file that was opened, edited, closed or written, and check it shortly."""
        path = self.path_of(uri)
        if opened := self.workspace.text_documents.get(unquote(uri)):
            self.buffers.texts[path], self._uris[path] = opened.source, uri
        elif self._uris.get(path) == uri:
            self.buffers.texts.pop(path, None)
        if not self._changed:
            asyncio.get_running_loop().call_later(PAUSE, self.catch_up)
        self._changed.add(path)

    def catch_up(self, *also: Path) -> None:
        """Check what has changed, and send the faults."""
        changed, self._changed = {*self._changed, *also}, set()
        if not changed:
            return
        self.projects.update(changed)
        found: dict[Path, list[lsp.Diagnostic]] = {}
        for project in self.projects.all:
            found |= {path: [] for path in project.files if path not in found}
            for finding in project.findings:
                document = self.buffers.document(Path(finding.file))
                found.setdefault(document.path, []).append(self._diagnostic(document, finding))
        for path in {**self._published, **found}:
            faults = found.get(path, [])
            if path in changed or faults != self._published.get(path, []):
                parameters = lsp.PublishDiagnosticsParams(self.uri_of(path), faults)
                self.text_document_publish_diagnostics(parameters)
        self._published = found

    def _diagnostic(self, document: Document, finding: Finding) -> lsp.Diagnostic:
        start = document.offset(finding.line, finding.column)
        end = document.offset(finding.end_line, finding.end_column)
        return lsp.Diagnostic(
            self.range_of(document, range(start, end)),
            f"{finding.message}\n{finding.hint}".rstrip(),
            _SEVERITIES.get(finding.severity, lsp.DiagnosticSeverity.Information),
            finding.code,
            source="gravelight",
        )

    def cursor(self, params: Any) -> _Cursor | None:
        """Return where a request is about, if that is in an adventure."""
        self.catch_up()
        path = self.path_of(params.text_document.uri)
        if (project := self.projects.holding(path)) is None:
            return None
        document = self.buffers.document(path)
        position = getattr(params, "position", lsp.Position(0, 0))
        offset = document.offset_at(position, self.workspace.position_codec)
        return _Cursor(AdventureNames(project), document, offset)

    def symbol(self, params: Any) -> tuple[AdventureNames, Symbol, Occurrence] | None:
        if (cursor := self.cursor(params)) and (found := symbol_at(*cursor)):
            return cursor.names, *found
        return None


def _watch_files(ls: Server, params: lsp.InitializedParams) -> None:
    workspace = ls.client_capabilities.workspace
    watching = workspace.did_change_watched_files if workspace else None
    if watching and watching.dynamic_registration:
        options = lsp.DidChangeWatchedFilesRegistrationOptions([lsp.FileSystemWatcher("**/*.toml")])
        wanted = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        ls.client_register_capability(lsp.RegistrationParams([wanted]))


def _document_changed(ls: Server, params: Any) -> None:
    ls.note_change(params.text_document.uri)


def _files_changed(ls: Server, params: lsp.DidChangeWatchedFilesParams) -> None:
    for change in params.changes:
        ls.note_change(change.uri)


def _complete(ls: Server, params: lsp.CompletionParams) -> list[lsp.CompletionItem] | None:
    if (cursor := ls.cursor(params)) is None:
        return None
    offers, span = completions(*cursor)
    replaced = ls.range_of(cursor.document, span)
    return [
        lsp.CompletionItem(
            offer.label,
            kind=offer.kind,
            detail=offer.detail or None,
            documentation=offer.about or None,
            sort_text=f"{rank:05}",
            text_edit=lsp.TextEdit(replaced, offer.inserted),
        )
        for rank, offer in enumerate(offers)
    ]


def _hover(ls: Server, params: lsp.HoverParams) -> lsp.Hover | None:
    if (cursor := ls.cursor(params)) is None or (found := hover(*cursor)) is None:
        return None
    text, span = found
    markup = lsp.MarkupContent(lsp.MarkupKind.Markdown, text)
    return lsp.Hover(markup, ls.range_of(cursor.document, span))


def _definition(ls: Server, params: lsp.DefinitionParams) -> list[lsp.Location] | None:
    found = ls.symbol(params)
    return list(map(ls.location_of, definitions(*found))) if found else None


def _references(ls: Server, params: lsp.ReferenceParams) -> list[lsp.Location] | None:
    if (found := ls.symbol(params)) is None:
        return None
    names, symbol, _ = found
    left_out = [] if params.context.include_declaration else names.definitions.get(symbol, [])
    return [ls.location_of(each) for each in occurrences(names, symbol) if each not in left_out]


def _refusal(error: renaming.CannotRename) -> JsonRpcException:
    return JsonRpcException(str(error), lsp.LSPErrorCodes.RequestFailed)


def _is_no_refusal(record: logging.LogRecord) -> bool:
    """pygls would log each with a traceback, as if the server had failed."""
    return not (record.exc_info and type(record.exc_info[1]) is JsonRpcException)


def _prepare_rename(ls: Server, params: lsp.PrepareRenameParams) -> lsp.Range | None:
    if (found := ls.symbol(params)) is None:
        return None
    names, symbol, use = found
    try:
        renaming.require_renamable(names, symbol)
    except renaming.CannotRename as error:
        raise _refusal(error) from None
    return ls.location_of(use).range


def _rename(ls: Server, params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
    ls.catch_up(ls.path_of(params.text_document.uri))  # a closed file may have changed unseen
    if (found := ls.symbol(params)) is None:
        return None
    try:
        edits = renaming.rename(*found[:2], params.new_name)
    except renaming.CannotRename as error:
        raise _refusal(error) from None
    changes: dict[str, list[lsp.TextEdit]] = {}
    for occurrence, text in edits:
        location = ls.location_of(occurrence)
        changes.setdefault(location.uri, []).append(lsp.TextEdit(location.range, text))
    return lsp.WorkspaceEdit(changes)


def _outline(ls: Server, params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol] | None:
    if (cursor := ls.cursor(params)) is None:
        return None
    names, document, _ = cursor
    return outline(names, document, lambda span: ls.range_of(document, span))


def serve() -> None:
    """Answer an editor on standard input and output, until it says to stop."""
    log = logging.getLogger("pygls.protocol.json_rpc")
    log.setLevel(logging.ERROR)  # it warns of each request that is cancelled once answered
    log.addFilter(_is_no_refusal)
    server = Server()
    triggers = lsp.CompletionOptions(trigger_characters=['"', "'", ".", "{"])
    server.feature(lsp.TEXT_DOCUMENT_COMPLETION, triggers)(_complete)
    for method, handler in {
        lsp.INITIALIZED: _watch_files,
        lsp.TEXT_DOCUMENT_DID_OPEN: _document_changed,
        lsp.TEXT_DOCUMENT_DID_CHANGE: _document_changed,
        lsp.TEXT_DOCUMENT_DID_SAVE: _document_changed,
        lsp.TEXT_DOCUMENT_DID_CLOSE: _document_changed,
        lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES: _files_changed,
        lsp.TEXT_DOCUMENT_HOVER: _hover,
        lsp.TEXT_DOCUMENT_DEFINITION: _definition,
        lsp.TEXT_DOCUMENT_REFERENCES: _references,
        lsp.TEXT_DOCUMENT_PREPARE_RENAME: _prepare_rename,
        lsp.TEXT_DOCUMENT_RENAME: _rename,
        lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL: _outline,
    }.items():
        server.feature(method)(handler)
    server.start_io()
