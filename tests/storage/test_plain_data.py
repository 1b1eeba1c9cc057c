import tomllib

from hypothesis import example, given, settings
from hypothesis import strategies as st

from gravelight.core.events import Check, Event, Note, Reading
from gravelight.storage.plain_data import as_toml, dump, restore

VALUES = st.recursive(
    st.text() | st.booleans() | st.integers(-(2**63), 2**63 - 1),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=12,
)


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(st.text(), VALUES, max_size=4))
@example({"a.b": {"": {'"\\\x7f\x00\n': "\x7f\x1b é 🕯"}, "empty": {}}, "rows": [{"a": {}}, {}]})
def test_what_is_written_as_toml_reads_back_the_same(data):
    assert tomllib.loads(as_toml(data)) == data


def test_a_checks_column_is_written_and_read_as_older_logs_have_it():
    check = Check("Ada", "Luck", "", 50, (), 50, 10, 40, "C", True, Reading("column", 3, "why"))
    data, note = dump((check, Note("Done.")), tuple[Event, ...])
    assert (data["column"], data["column_reason"]) == (3, "why")
    assert "column_reason" not in note
    del data["reading"]
    assert restore([data], tuple[Event, ...]) == (check,)
