import pytest

PAGE = """<!DOCTYPE html>
<html><head><script>var a = "<tw-storydata name='decoy'>";</script></head><body>
<tw-storydata name="Tom &amp; Ada" startnode="2" format="Harlowe" hidden>
<style type="text/twine-css">body { color: red }</style><script type="text/twine-javascript">
</script><tw-passagedata pid="1" name="Ada&#39;s room">Home.
(shake:)</tw-passagedata><tw-passagedata pid="2" name="Hall" tags="a b">(set: $n to 2)1 &lt; $n.
[[Knock-&gt;Ada&#39;s room]]</tw-passagedata></tw-storydata></body></html>
"""
ARCHIVE = "\n".join(
    f'<tw-storydata name="{name}" startnode="1">'
    f'<tw-passagedata pid="1" name="A">{name}.</tw-passagedata></tw-storydata>'
    for name in ("First", "Second")
)


def test_several_files_make_one_story(import_files, tmp_path):
    (tmp_path / "src").mkdir()
    (tmp_path / "src/a.twee").write_text(":: Cellar\nDamp.\n<<shake>>\n")
    (tmp_path / "src/b.tw").write_text(
        ':: StoryTitle\nThe Vestry\n:: StoryData\n{"start": "Door"}\n:: Door\n[[Cellar]]'
    )
    story = import_files(tmp_path / "src", tmp_path / "src/a.twee")
    assert (story.adventure.header.title, story.adventure.header.id) == ("The Vestry", "the-vestry")
    assert story.choose("Cellar").text == ["Damp."]
    assert "a.twee:3: <<shake>>" in story.output
    assert story.noted_lines == [3]


def test_an_older_file_starts_at_start(twine):
    story = twine("""
        :: StoryAuthor
        Ada Finch
        :: Hall <100,200>
        <<if $n eq 1>>One.<<else if $n eq 2>>Two: <<$n>>.<<endif>>
        :: Start [bookmark]
        <<silently>>Unseen. <<set $n = 2>><<endsilently>>
        <<choice "Hall" "Go in">>
    """)
    assert story.adventure.header.author == "Ada Finch"
    assert story.text == []
    assert story.choose("Go in").text == ["Two: 2."]
    assert story.noted_lines == []


def test_headers_have_escapes_tags_and_metadata(twine):
    story = twine(r"""
        :: Start {"position":"1,2"}
        \:: not a header
        [[Go->Room {1} \ b]]
        ::Room \{1\} \\ b[victory odd\]tag]{"size":"100,100"}
        Won.
    """)
    assert story.text == [":: not a header"]
    assert story.choose("Go").game.ending == "victory"
    assert "odd]tag" in story.toml
    assert story.noted_lines == []


def test_what_is_no_scene_is_kept_and_listed(twine):
    story = twine("""
        A stray line.
        :: StoryData
        {"start": oops}
        :: Start {broken
        Hello.
        :: Code [script]
        window.x = [[1]];
        :: Look [stylesheet]
        body { color: red }
        :: PassageFooter
        Page foot.
    """)
    assert list(story.adventure.nodes) == ["start"]
    assert story.noted_lines == [1, 2, 4, 6, 8, 10]
    for kept in ("A stray line.", "window.x = [[1]];", "body { color: red }", "Page foot."):
        assert f"#   {kept}\n" in story.toml


def test_a_start_that_is_missing_is_listed(twine):
    story = twine(':: StoryData\n{"start": "Hal"}\n:: Hall\nHere.')
    assert story.text == ["Here."]
    assert "did you mean 'Hall'" in story.output


def test_a_published_page(twine):
    story = twine(PAGE, "story.html")
    assert story.adventure.header.title == "Tom & Ada"
    assert story.text == ["1 < 2."]
    assert story.choose("Knock").text == ["Home."]
    assert story.noted_lines == [4, 6]


def test_an_archive_needs_a_story_picked(gravelight, import_files, tmp_path):
    (tmp_path / "all.html").write_text(ARCHIVE)
    refused = gravelight("import", tmp_path / "all.html", "-o", tmp_path / "out")
    assert refused.exit_code == 1
    assert "'First' and 'Second'; pick one with --story" in refused.output
    assert import_files(tmp_path / "all.html", "--story", "second").text == ["Second."]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(import_files, tmp_path, encoding):
    (tmp_path / "a.twee").write_bytes(":: Start\r\n[[Café]]\r\n:: Café\r\nThé.".encode(encoding))
    assert import_files(tmp_path / "a.twee").choose("Café").text == ["Thé."]


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (None, 1, "cannot read this file"),
        ("", 1, "it is empty"),
        ("Just prose.", 1, "no line begins with '::'"),
        (":: A\nx\0", 2, "not readable text"),
        (":: A\nx\n:: [tag]\ny", 3, "has no name"),
        (":: StoryTitle\nBare", 1, "no passage to play"),
        ("<html><p>Hello</p></html>", 1, "no Twine 2 story"),
        (PAGE[: PAGE.index("(shake")], 6, "cut short"),
    ],
)
def test_bad_input_is_refused_with_its_place(gravelight, tmp_path, content, line, cause):
    if content is not None:
        (tmp_path / "bad.twee").write_text(content)
    result = gravelight("import", tmp_path / "bad.twee", "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert f"bad.twee:{line}:1: error" in result.output
    assert cause in result.output
    assert not (tmp_path / "out").exists()


def test_an_adventure_is_never_overwritten(gravelight, tmp_path):
    (tmp_path / "a.twee").write_text(":: Start\nHello.")
    (tmp_path / "adventure.toml").write_text("mine")
    result = gravelight("import", tmp_path / "a.twee", "-o", tmp_path)
    assert (result.exit_code, (tmp_path / "adventure.toml").read_text()) == (1, "mine")
    assert "already exists" in result.output


def test_colour_codes_from_a_terminal_are_dropped_whole(twine):
    assert twine(":: Start\n\x1b[32mGreen.\x1b[0m").text == ["Green."]


@pytest.mark.parametrize(
    ("text", "code"), [("Once upon a time.", "unreadable-file"), (":: [tag]\nx", "syntax")]
)
def test_a_refusal_has_a_code(tmp_path, gravelight, text, code):
    (tmp_path / "a.twee").write_text(text)
    assert f"error {code}: " in gravelight("import", tmp_path / "a.twee", "-o", tmp_path).output
