import tomllib

from hypothesis import example, given, settings
from hypothesis import strategies as st

from gravelight.storage.plain_data import as_toml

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
