"""What is said of a file that is mistyped or too large, and where."""

import pytest

from gravelight import load_adventure
from gravelight.core.errors import FileRefused

END = '[nodes.start]\nending = "other"\n'


@pytest.fixture
def faults(write_story):
    def refused(body):
        with pytest.raises(FileRefused) as refusal:
            load_adventure(write_story(body))
        return refusal.value.faults

    return refused


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ('text = "He said "no"."', "the text ended at the quote before this"),
        ('text = "a", title = "b"', "a line holds one 'key = value'"),
        ("text = 3rd door", "text needs quotes around it"),
    ],
)
def test_more_after_a_value_is_blamed_on_its_likely_cause(faults, line, advice):
    (fault,) = faults(END + line)
    assert advice in fault.message


@pytest.mark.parametrize(
    ("first", "second"), [("[{}]", "[{}]"), ("[{}]", "[[{}]]"), ("[[{}]]", "[{}]")]
)
def test_two_choices_need_double_brackets_on_both(faults, first, second):
    headers = (each.format("nodes.start.choices") for each in (first, second))
    (fault,) = faults("".join(f'{header}\ntext = "Go"\n' for header in headers))
    assert fault.code == "wrong-brackets"
    assert "write [[nodes.start.choices]]" in fault.message


def test_a_text_over_the_limit_is_refused_at_its_line(faults):
    (fault,) = faults(END + f'text = "{"a" * 100_001}"')
    assert (fault.line, fault.message) == (8, "a text can be at most 100,000 characters long")


def test_too_deep_a_nest_is_refused_at_its_line(faults):
    (fault,) = faults(END + f'text = "x"\ndo = {"[" * 2000}{"]" * 2000}\n[vars]')
    assert fault.line == 9
    assert "nests too deeply" in fault.message


def test_an_expression_that_nests_too_deeply_is_refused(faults):
    (fault,) = faults(END + f'text = "{{{"-" * 990}1}}"')
    assert (fault.code, fault.message) == ("bad-expression", "this expression nests too deeply")


def test_a_text_that_is_all_faults_is_given_up_on(faults):
    assert 1 < len(faults(END + f'text = "{"{gone} " * 500}"')) < 100


def test_every_included_file_is_refused_a_key_of_the_main_file(faults, tmp_path):
    for name in ("a.toml", "b.toml"):
        (tmp_path / name).write_text('author = "Ada"')
    found = faults(f'include = ["a.toml", "b.toml"]\n{END}text = "x"')
    assert [fault.code for fault in found] == ["misplaced-key"] * 2


@pytest.mark.parametrize("id", ["é", "café", "école"])
def test_an_accent_anywhere_in_a_bare_name_needs_quotes(faults, id):
    (fault,) = faults(f"[nodes.{id}]")
    assert "needs quotes" in fault.message


def test_a_key_given_twice_is_blamed_where_its_long_value_begins(faults):
    (fault,) = faults(END + 'text = "a"\ntext = """\nb\n\nc"""')
    assert (fault.line, fault.column) == (9, 1)
    assert fault.message.startswith("'text' is given twice")
