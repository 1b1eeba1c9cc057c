"""Decodes a file's bytes, however an editor saved it."""

import re

_DOCUMENTS = (b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")
# What editors save. Among all that chardet knows, a short file may pass for a rarer one.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp932", "cp949", "gb18030", "big5"),
)


class NotText(ValueError):
    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


def decode(raw: bytes) -> str:
    """Return the text, with Unix line ends. Raises NotText."""
    if raw.startswith(_DOCUMENTS):
        message = "this is a document or an archive, not text; save it as plain text, in UTF-8"
        raise NotText(message)
    try:
        return _with_plain_ends(raw.decode("utf-8" if _is_utf_8(raw) else _detected(raw)))
    except UnicodeDecodeError as error:
        line = len(re.split(rb"\r\0*\n|[\r\n]", error.object[: error.start]))
        raise NotText("this is not readable text; save it as UTF-8", line) from None


def _is_utf_8(raw: bytes) -> bool:
    """Whether it is UTF-8, allowing a stray byte, for which chardet would garble all the rest."""
    text = raw.decode(errors="ignore")
    stray, sound = len(raw) - len(text.encode()), len(text) - len(text.encode("ascii", "ignore"))
    return "\0" not in text and (not stray or stray < sound)  # UTF-16 has zeros


def _detected(raw: bytes) -> str:
    import chardet  # it takes a tenth of a second to get ready, which the usual file is spared

    # "Café" may tie with Mac Roman's "CafÈ", but a Mac did not end its lines as Windows does.
    encodings = _ENCODINGS if b"\r\n" in raw else (*_ENCODINGS, "mac-roman")
    found = chardet.detect(raw, max_bytes=len(raw), include_encodings=encodings)
    return found["encoding"] or "utf-8"


def _with_plain_ends(text: str) -> str:
    # Files joined end to end have a byte-order mark in their midst, and `copy` adds a Ctrl-Z.
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").replace("\n\ufeff", "\n").removesuffix("\x1a")
