"""Faults as one types, and which files the server takes for its own."""

import asyncio
import json
import random

import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

CELLAR = "rooms/cellar.toml"


def test_a_fault_comes_and_goes_without_a_save(editor):
    assert editor.type(editor.main).faults() == []
    typo = editor.change('give = "lamp"', 'give = "lump"').faults()
    assert ("adventure.toml", 21, '"lump"', "unknown-name") in typo
    assert editor.type(editor.main).faults() == []


def test_faults_come_unasked(editor):
    async def published():
        while not editor.published.get(editor.file.uri):
            await asyncio.sleep(0.01)

    editor.change('"victory"', '"victor"', CELLAR).wait(published())
    assert editor.published[editor.file.uri][0].code == "bad-value"


def test_the_faults_are_those_of_check(editor, gravelight):
    text = editor.main.replace("knocks = 0", "knocks = 0\nspare = 1").replace(
        'title = "The', 'titel = "The'
    )
    (editor.folder / "adventure.toml").write_text(text, "utf-8")
    expected = json.loads(gravelight("check", editor.folder, "--json").output)["faults"]
    assert {each["severity"] for each in expected} == {"error", "warning"}
    editor.type(text).faults()
    assert [
        (each.range.start.line + 1, each.severity.name.lower(), each.code, each.message)
        for each in editor.published[editor.file.uri]
    ] == [
        (each["line"], each["severity"], each["code"], f"{each['message']}\n{each['hint']}".strip())
        for each in expected
    ]


def test_an_included_file_is_checked_with_the_files_that_are_not_open(editor):
    faults = editor.change("[nodes.cellar]", "[nodes.vault]", CELLAR).faults()
    assert ("adventure.toml", 26, '"cellar"', "broken-link") in faults


def test_a_file_that_was_never_saved_is_included(editor):
    faults = editor.type('[nodes.attic]\ntext = "Up."\ngoto = "roof"\n', "rooms/new.toml").faults()
    assert ("rooms/new.toml", 3, '"roof"', "broken-link") in faults


@pytest.mark.parametrize("name", ["untitled:Untitled-1", "new/short.toml"])
def test_an_adventure_of_one_file_needs_no_name_or_folder(editor, name):
    text = editor.main.partition("include")[0]
    assert editor.type(text, name).faults() == [(name, 5, '"hall"', "broken-link")]


def test_a_change_on_the_disk_is_seen(editor):
    assert editor.type(editor.main).faults() == []
    (editor.folder / CELLAR).write_text(editor.cellar + "colour = 1\n")
    changes = [lsp.FileEvent(editor.uri(CELLAR), lsp.FileChangeType.Changed)]
    editor.tell(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, lsp.DidChangeWatchedFilesParams(changes))
    assert editor.faults() == [(CELLAR, 5, "colour", "unknown-key")]


def test_an_included_file_finds_a_main_file_that_has_a_syntax_error(editor):
    (editor.folder / "adventure.toml").write_text(editor.main + "oops\n")
    assert [each[-1] for each in editor.point("{kn‸ocks}", CELLAR).faults()] == ["syntax"]
    assert editor.definitions() == [("adventure.toml", 10, "knocks")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pyproject.toml", '[project]\nname = "‸'),
        ("notes.toml", '[nodes.a]\ngoto = "‸"'),
        ("rooms/win.flow.toml", 'format = 1\nsystem = "chill"\nstart = "‸"'),
    ],
)
def test_other_toml_is_left_alone(editor, name, text):
    editor.type(text, name)
    assert (editor.outline(), editor.offers(), editor.hover()) == (None, {}, None)
    assert editor.uri(name) not in editor.published


@pytest.mark.parametrize("editor", ["utf-16", "utf-8"], indirect=True)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_positions_after_accents_and_emoji(editor, line_end):
    before = "Café, cafe\u0301, 🕯👩‍👧 \u2028 \\u00e9 \\n"
    text = editor.main.replace("It is lit", before + " {kn‸ocks} {nocks}").replace("\n", line_end)
    (fault,) = editor.type(text).faults()
    assert fault == ("adventure.toml", 17, "{nocks}", "unknown-variable")
    assert editor.definitions() == [("adventure.toml", 10, "knocks")]
    editor.type(text := text.replace(" {nocks}", ""))
    assert editor.rename("raps")["adventure.toml"] == text.replace("‸", "").replace(
        "knocks", "raps"
    )


def test_no_half_typed_text_is_an_error_of_the_servers(editor):
    chance, refusals = random.Random(1), set()
    editor.type(editor.main).faults()
    for _ in range(40):
        at = chance.randrange(len(editor.main))
        typed = "".join(chance.choices("\"'[]{}=.,\\\n #aé", k=chance.randrange(3)))
        rest = editor.main[at + chance.choice([0, 1, 9, 999]) :]
        editor.type(f"{editor.main[:at]}{typed}‸{rest}")
        editor.offers(), editor.hover(), editor.definitions(), editor.references(), editor.outline()
        try:
            editor.rename("other")
        except JsonRpcException as error:
            refusals.add(error.code)
    assert refusals <= {lsp.LSPErrorCodes.RequestFailed}
