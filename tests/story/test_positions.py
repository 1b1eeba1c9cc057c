import tomli
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from gravelight.story.sources.positions import Places

AWKWARD = st.text("a \"'#[]{}=.,\\\né", max_size=6)
VALUES = st.recursive(
    st.integers(-9, 9) | st.booleans() | AWKWARD | st.floats(-9, 9) | st.datetimes(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(AWKWARD, inner, max_size=3),
)


def paths(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value)
    for key, child in children:
        yield (*path, key)
        if isinstance(child, dict | list):
            yield from paths(child, (*path, key))


@given(st.dictionaries(AWKWARD, VALUES, max_size=4), st.booleans())
def test_every_key_of_any_toml_is_found(data, multiline):
    text = tomli_w.dumps(data, multiline_strings=multiline)
    places = Places(text)
    assert all(path in places.around(path) for path in paths(tomli.loads(text)))


def test_nested_lists_of_tables_are_counted_within_their_parent():
    text = "[[a]]\n[[a.b]]\n[[a]]\n[[a.b]]\n[[a.b]]\nc = {\n  d = 1, # e = 2\n}"
    path = ("a", 1, "b", 1, "c", "d")
    assert Places(text).around(path)[path].value.start == text.index("1,")


def test_what_only_looks_like_a_header_is_not_one():
    text = 'a = """\n[b.c]\n"""\nd = [ # [\n  [\n[1.5],\n[2.5]]]\n[b.c]\ne = 3'
    places = Places(text)
    assert places.around(("b", "c"))["b", "c", "e"].value.start == text.index("3")
    assert places.around(("d", 0))["d", 0, 1, 0].value.start == text.index("2.5")
