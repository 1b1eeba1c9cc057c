"""Random stories with lists, gauges, functions and typed answers, searched and also played."""

import pytest

from tests.authoring.explore import test_against_the_engine as common

CONDITIONS = """'a' in bag; 'b' not in bag; 'c' in bag or x; count(bag) == 2; count(bag) < 1;
    word in bag; word + 'b' == 'ab'; word in ['a', 'c']; 'b' in word; fear == 2; fear > 0;
    min(fear, tide) == 1; max(fear, tide, 0) < 2; abs(fear - tide) == 1; fear + tide in [0, 3];
    tide not in [0, 2]; x; not y; has('key')"""
EFFECTS = """add.bag = "a"; add.bag = ["b", "c"]; remove.bag = "a"; remove.bag = ["b", "c"];
    set.bag = []; set.bag = "c"; set.word = "b"; set.word = "a"; add.fear = 1; add.fear = -2;
    add.fear = 5; set.fear = "tide * 2 - 1"; set.tide = "min(tide + 1, 2)"; set.x = "'b' in bag";
    set.y = true; give = "key" """
UNKNOWN = 'ask = "Well?", into = "word"; add.bag = "{word}"; remove.bag = "{word}"'


class AuthorOfValues(common.Author):
    bag = '["a"]'
    conditions = CONDITIONS

    def __init__(self, seed, effects=EFFECTS):
        super().__init__(seed, effects)

    def pick(self, among):
        return super().pick(self.effects if among is common.EFFECTS else among)

    def story(self):
        variables = f'vars = {{ bag = {self.bag}, word = "a", fear.max = 2, '
        every_name = 'routines.stock.do = [{ add.bag = ["a", "b", "c"] }]'
        return f"{super().story().replace('vars = { ', variables)}\n{every_name}"


class AuthorOfTypedAnswers(AuthorOfValues):
    def __init__(self, seed):
        super().__init__(seed, f"{EFFECTS}; {UNKNOWN}; {UNKNOWN}")
        self.bag = self.pick(['["a"]', '{ of = ["a", "b", "c", "yes", "no"] }'])


@pytest.mark.parametrize("seed", range(common.STORIES))
@pytest.mark.parametrize("author", [AuthorOfValues, AuthorOfTypedAnswers])
def test_the_search_agrees_with_playing_every_way(write_story, author, seed):
    adventure, moves = common.small_story(write_story, author(seed))
    result = common.search_and_compare(adventure, moves)
    assert result.proved or result.out_of_budget or author is AuthorOfTypedAnswers
