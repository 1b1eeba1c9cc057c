import pytest


@pytest.mark.parametrize(
    ("body", "format", "shown"),
    [
        ("It is (either: 'late').", "Harlowe", "It is late."),
        ("It is <<= 'late'>>.", "SugarCube", "It is late."),
        ("hour: 'late'\n--\nIt is {hour}.", "Chapbook", "It is late."),
        ("It is late.<% s.a = 1 %>", "Snowman", "It is late."),
    ],
)
def test_a_guess_is_announced(twine, body, format, shown):
    story = twine(f":: Start\n{body}")
    assert (
        f"Read as {format}, guessed from its code; if that is wrong, use --format." in story.output
    )
    assert story.text == [shown]


def test_the_flag_overrides_the_story(import_files, tmp_path):
    (tmp_path / "a.twee").write_text(':: StoryData\n{"format": "SugarCube"}\n:: Start\n(print: 7)')
    story = import_files(tmp_path / "a.twee", "--format", "Harlowe")
    assert (story.text, story.noted_lines) == (["7"], [])
    assert "Read as Harlowe, as --format asks." in story.output


@pytest.mark.parametrize(
    ("format", "code"),
    [
        ("SugarCube", "(random: 1, 6)"),
        ("SugarCube", "(sparkle: on)[Gold]"),
        ("SugarCube", "[if lit]"),
        ("SugarCube", "<<set x"),
        ("SugarCube", "[[Hall]"),
        ("SugarCube", "?greeting"),
        ("SugarCube", "|a|b|"),
        ("Harlowe", "<<goto 'Hall'>>"),
        ("Harlowe", "<% go() %>"),
        ("Chapbook", "<<goto 'Hall'>>"),
        ("Chapbook", "{restart link}"),
        ("Snowman", "(print: 1)"),
    ],
)
def test_code_that_is_left_among_the_words_is_reported(twine, format, code):
    story = twine(f':: StoryData\n{{"format": "{format}"}}\n:: Start\nFirst.\n{code}')
    assert story.noted_lines == [5]
    assert "Nothing was left over" not in story.output


def test_chapbook(twine):
    story = twine("""
        :: Start
        oil: 0
        --
        [[Shed]]
        :: Shed
        oil: oil + 1
        full (oil > 1): true
        --
        You have {oil} of _two_.
        [if full]
        {link to: 'Pit', label: 'Climb down'}
        [else]
        > [[Pour->Shed]]
        [continue]
        {embed passage: 'Rain'}
        [note]
        Mend this.
        :: Rain
        Rain falls.
        :: Pit
    """).choose("Shed")
    assert (story.text, story.options) == (["You have 1 of two.", "Rain falls."], ["Pour"])
    assert story.choose("Pour").options == ["Climb down"]
    assert story.noted_lines == []
