import pytest

from docs.generate import pages

PAGES = pages()


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_a_page_that_is_made_from_the_data_is_up_to_date(path):
    assert path.read_text("utf-8") == PAGES[path], "run `make docs`"
