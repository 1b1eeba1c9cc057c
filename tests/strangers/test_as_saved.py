"""However people, editors and Windows save or type a file, it is the same game or says why not."""

import codecs
import sys
import unicodedata

import pytest

from gravelight import GravelightError, load_adventure
from gravelight.core.safe_text import slug
from gravelight.play.flows.runner import run_flow
from gravelight.play.named_saves import save_as
from gravelight.storage.library import locate
from gravelight.storage.library_entries import quick_entries
from gravelight.storage.save_file import SaveFile
from gravelight.storage.settings import SettingsFile

END = '\n[nodes.start]\ntext = "x"\nending = "other"\n'
FILES = {
    "Été/adventure.toml": """format = 1
id = "été"
title = "L’été…”"
system = "chill"
start = "café"
include = ["pièces/*.toml"]
[vars]
"clé" = 1
""",
    "Été/pièces/café.toml": """[nodes."café"]
text = "{actor.name}: {clé}"
choices = [{ text = "Déjeuner", check = "strength" }, { text = "Où?", goto = "z" }]
[nodes.z]
text = "Voilà."
ending = "victory"
""",
    "zoé.character.toml": """format = 1
system = "chill"
name = "Zoé Müller"
skills = { martial-arts = "teacher" }
[abilities]
strength = 60
dexterity = 66
agility = 54
personality = 32
perception = 52
willpower = 50
luck = 46
stamina = 60
""",
    "a.flow.toml": """format = 1
adventure = "Été"
party = ["zoé.character.toml"]
dice = [35]
answers = ["Déjeuner", "Où?"]
""",
}


def decomposed(text):
    return unicodedata.normalize("NFD", text)


def typed_carelessly(text):
    slips = {"chill": " CHILL ", "victory": "Victory", "strength": " Str", "teacher": "TEACHER "}
    for right, wrong in slips.items():
        text = text.replace(f'"{right}"', f'"{wrong}"')
    return text.replace("martial-arts", '"Martial Arts"').encode()


WAYS = {
    **{
        encoding: lambda text, encoding=encoding: text.replace("\n", "\r\n").encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
    },
    "mac roman": lambda text: text.replace("\n", "\r").encode("mac-roman"),
    "two marks": lambda text: codecs.BOM_UTF8 * 2 + text.encode(),
    "joined": lambda text: text.replace("\n", "\n\ufeff", 1).encode() + b"\x1a",
    "old mac": lambda text: text.replace("\n", "\r").encode(),
}
TYPINGS = {"decomposed": lambda text: decomposed(text).encode(), "careless": typed_carelessly}


def write(folder, saved=str.encode, named=str):
    for name, text in FILES.items():
        (path := folder / named(name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(saved(text))
    return folder / named("a.flow.toml")


def assert_is_the_game(flow):
    played = run_flow(flow)
    assert played.faults == []
    for line in ("# L’été…”", "Zoé Müller: 1", "Strength 60, rolled 35", "Voilà.", "Victory"):
        assert line in played.transcript


@pytest.mark.parametrize("way", WAYS | TYPINGS)
def test_an_adventure_a_character_and_a_flow_however_saved(tmp_path, way):
    assert_is_the_game(write(tmp_path, (WAYS | TYPINGS)[way]))


@pytest.mark.parametrize("named", [decomposed, str.upper, str.title])
def test_files_however_named(tmp_path, gravelight, named):
    assert_is_the_game(write(tmp_path, named=named))
    assert gravelight("test", tmp_path, "--update").exit_code == 0
    assert quick_entries([str(tmp_path)])[-1].examined().id == "été"


def test_a_save_however_saved(tmp_path):
    save_as(run_flow(write(tmp_path), stop_after=1).playthrough, path := tmp_path / "a.save.toml")
    text, clean = path.read_text("utf-8"), SaveFile.read(path)
    for saved in WAYS.values():
        path.write_bytes(saved(text))
        assert SaveFile.read(path) == clean


def test_a_transcript_that_an_editor_has_tidied_still_matches(tmp_path, gravelight):
    told = run_flow(write(tmp_path)).transcript
    (tmp_path / "a.flow.txt").write_text(decomposed(told).replace("\n", " \r\n") + "\n", "utf-16")
    (tmp_path / "._a.flow.toml").write_bytes(b"\0\5\26\7")
    assert gravelight("test", tmp_path).exit_code == 0


def test_a_theme_in_any_case(tmp_path):
    (tmp_path / "settings.toml").write_text('format = 1\ntheme = "High Contrast"')
    assert SettingsFile(tmp_path).read().theme == "high-contrast"


@pytest.mark.parametrize("name", ["Warwick House", "WARWICK-HOUSE"])
def test_a_bundled_id_in_any_case(name):
    assert locate(name).parent.name == "warwick-house"


@pytest.mark.parametrize("system", ["ｃｈｉｌｌ", "Chîll"])  # noqa: RUF001
def test_a_system_in_other_letters(write_story, system):
    assert "fear" in load_adventure(write_story(END, system)).context.vocabulary.steps


def test_a_version_is_kept_as_written(write_story):
    assert load_adventure(write_story("version = 1.10 # new" + END)).header.version == "1.10"


def test_a_remark_in_an_expression_ends_with_its_line(start):
    game = start(END + 'if = """true # so far\n and false"""\nthen = [{ say = "Misread" }]')
    assert "Misread" not in repr(game.opening)


ANSWERS = {"राम": "राम", "रमा": "रमा", "かき": "かき", "かぎ": "かぎ", "Ψυχη": "ψυχή"}
ANSWERS |= {"🕯": "🕯", "?": "other"}


@pytest.mark.parametrize(("typed", "key"), ANSWERS.items())
def test_answers_in_other_scripts_are_told_apart(start, typed, key):
    keys = ANSWERS.values()
    ways = "".join(f'on."{each}" = [{{ set.heard = "{each}" }}]\n' for each in keys)
    game = start(f'[vars]\nheard = ""{END}ask = "Who?"\n{ways}')
    game.answer(typed)
    assert game.vars["heard"] == key


def test_names_in_other_scripts_keep_their_vowels_in_a_file_name():
    assert (slug("राम"), slug("रीम"), slug(decomposed("Zoé M."))) == ("राम", "रीम", "zoé-m")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('summary = "Dusk”', "ends with a curly quote"),
        ("summary = „Dusk“", "use straight quotes"),
        ('summary = "a"\u200b', "invisible character here, U\\+200B"),
        ("party_size = [−1, 2]", "a plain hyphen"),
        ('party_size = ["1", 2]', "take away the quotes"),
        ("[items.épée]", "needs quotes"),
        ('vars = { a = 1, "a\\u001b" = 2 }', "'a' is given twice"),
        ('include = ["rooms\\new.toml"]', "write / between folders"),
        ('leads.a = { text = "a", when = "actor.name == “x”" }', "use straight quotes"),
        ('leads.a = { text = "a", when = "1 – 1 > 0" }', "a plain hyphen"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_line_and_cause(write_story, line, cause):
    path = write_story(line + END)
    with pytest.raises(GravelightError, match=rf"toml:6:\d+: .*{cause}"):
        load_adventure(path)


@pytest.mark.parametrize("use", ["add.n = 1", "set.n = 1", 'do = [{ if = "n == 0", then = [] }]'])
def test_a_quoted_first_value_is_named_as_the_cause(write_story, use):
    with pytest.raises(GravelightError, match=r"toml:11:.*because of the quotes at .*toml:7$"):
        load_adventure(write_story('[vars]\nn = "0"' + END + use))


@pytest.mark.parametrize(
    ("summary", "encoding"),
    [
        ("Stary dom na wzgórzu świeci w ciemności, a żółć płynie.", "cp1250"),
        ("Příliš žluťoučký kůň úpěl ďábelské ódy.", "cp1250"),
        ("It’s a “ghost” — or isn’t it?", "mac-roman"),
        ("Дом на холме", "cp1251"),
        ("丘の上の家", "shift-jis"),
        ("£5", "cp1252"),
        ("“Hello”", "cp1252"),
        ("“Café…”", "cp1252"),
        ("Straße über", "cp1252"),
        ("<meta charset='utf-16'> +AOk- ~{ab~}", "utf-8"),
    ],
)
def test_a_line_in_an_old_encoding_is_not_garbled(write_story, summary, encoding):
    path = write_story(f'summary = "{summary}"' + END)
    path.write_bytes(path.read_text("utf-8").encode(encoding))
    assert load_adventure(path).header.summary == summary


def test_utf_8_does_not_wait_for_chardet(write_story, monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    assert load_adventure(write_story('summary = "Café"' + END)).header.summary == "Café"


def test_a_word_processors_file_is_called_one(tmp_path):
    (tmp_path / "adventure.toml").write_bytes(b"{\\rtf1\\ansi format = 1}")
    with pytest.raises(GravelightError, match="save it as plain text"):
        load_adventure(tmp_path)
