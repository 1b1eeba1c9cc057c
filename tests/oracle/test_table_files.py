"""Reading the player's tables."""

import pytest

from gravelight.core.dice import Dice
from gravelight.core.oracle.rolling import NoResult, Roller
from gravelight.core.oracle.state import OracleState
from gravelight.core.referee import Referee
from gravelight.story.random_tables.shelf import read_files


@pytest.fixture
def read(tmp_path):
    def read(name, text):
        (path := tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_files([path], tmp_path, {})

    return read


def rolled(shelf, *faces, modifier=0):
    assert shelf.faults == []
    referee = Referee(Dice(forced=faces))
    result = Roller(referee, shelf.tables, OracleState()).result("sky", modifier)
    assert (referee.dice.forced, referee.dice.rolled) == ((), 0)
    return result


SAME_TABLE = [
    ("sky.toml", '1-3 = "Rain"\n4 = "Fog, café"\n"5–6" = "Hail"'),
    ("a.toml", '[Sky]\ndice = "D6"\n"5+" = "Hail"\n4 = "Fog, café"\n"3 or less" = "Rain"'),
    ("a.toml", 'sky = ["Rain", "Rain", "Rain", "Fog, café", "Hail", "Hail"]'),
    ("sky.csv", "1-3,Rain\n4,Fog, café\n5-6,Hail"),
    ("sky.csv", 'Roll,Result\n\n01 - 03,Rain\n4.0,"Fog, café"\n\'5-6,Hail\n,\n'),
    ("sky.CSV", "My table;\n\nd6;Result\n1–3;Rain\n4;Fog, café\n5—6;Hail".encode("cp1252")),
    ("sky.tsv", "d6\tResult\r\n1 to 3\tRain\r\n4\tFog, café\r\n5+\tHail\r\n".encode("utf-16")),
    ("sky.csv", "sep=|\n|1-3|Rain\n|4|Fog, café\n|5-6|Hail"),
    ("sky.csv", '```csv\n# Mine\nResult,d6\nRain,1-3\n"Fog, café",4\nHail,5-6\n```'),
    ("sky.csv", 'Result,Weight\nRain,3.0\n"Fog, café",\nHail,2'),
    ("sky.csv", "Sky\nRain\nRain\nRain\nFog, café\nHail\nHail"),
    ("a.md", "# Sky\n\nProse.\n\n|d6|Is|\n|-|-|\n|1-3|**Rain**|\n|4|Fog, café|\n|5-6|[Hail](x)|"),
    ("a.md", "# Sky\n|d6|Is|d6|Is|\n|-|-|-|-|\n|1-3|Rain|5-6|Hail|\n|4|Fog, café|||"),
    ("a.md", "## Sky (1d6)\n- 1-3: Rain\n- 4 Fog,\n  café\n- 5-6. Hail\n\n```\n- Not this\n```"),
    ("sky.md", "---\ntags:\n- mine\n---\n1-3 Rain\n4. Fog, café\n5-6 Hail"),
    ("sky.md", "1. Rain\n2-3. Rain\n4. Fog, café\n5-6. Hail"),
    ("sky.md", "1. Rain\n1. Rain\n1. Rain\n1. Fog, café\n1. Hail\n1. Hail"),
]


@pytest.mark.parametrize(("name", "text"), SAME_TABLE)
def test_one_table_reads_the_same_however_it_is_written(read, name, text):
    shelf = read(name, text)
    results = [rolled(shelf, face) for face in range(1, 7)]
    assert results == ["Rain", "Rain", "Rain", "Fog, café", "Hail", "Hail"]


@pytest.mark.parametrize(
    ("text", "faces", "result"),
    [
        ("01-95,Rain\n96-00,Hail", [100], "Hail"),
        ("d%,Is\n01-99,Rain\n00,Hail", [99], "Rain"),
        ("00-09,Hail\n10-99,Rain", [100], "Hail"),
        ("00-09,Hail\n10-99,Rain", [10], "Rain"),
        ("1-8,Rain\n9-0,Hail", [10], "Hail"),
        ("2-6,Rain\n7-12,Hail", [3, 4], "Hail"),
        ("11-26,Rain\n31-66,Hail", [2, 6], "Rain"),
        ("d66,Is\n11-26,Rain\n31-66,Hail", [3, 1], "Hail"),
        ("2d2\nRain\nFog\nHail", [1, 2], "Fog"),
        ("3 crows\n2 owls", [2], "2 owls"),
        ("{2d6+1} crows and a 1d4 knife", [3, 4], "8 crows and a 1d4 knife"),
        ("1,Rain\n2,Fog\n3,{sky} and {Sky}", [3, 3, 1, 2], "Rain and Fog"),
    ],
)
def test_dice_and_ranges(read, text, faces, result):
    assert rolled(read("sky.csv", text), *faces) == result


def test_a_list_item_may_begin_with_a_number(read):
    assert rolled(read("sky.md", "- 3 crows\n- 1-4 owls\n- a bat"), 1) == "3 crows"


def test_a_modifier_reaches_rows_beyond_the_dice_and_stops_at_the_ends(read):
    shelf = read("sky.csv", "d6,Is\n1-6,Rain\n7,Fog\n8+,Hail")
    results = [rolled(shelf, 6, modifier=each) for each in (-9, 0, 1, 50)]
    assert results == ["Rain", "Rain", "Fog", "Hail"]


@pytest.mark.parametrize(
    ("name", "text", "line", "cause"),
    [
        ("a.csv", "d6,Is\n1-2,A\n4-6,B", 3, "no row has 3"),
        ("a.csv", "d6,Is\n1-2,A\n3-5,B", 3, "no row has 6"),
        ("a.csv", "1-3,A\n3-6,B", 2, "3-6 overlaps 1-3, on line 1"),
        ("a.csv", "d6,Is\n1-6,A\n7,B", 3, "1d6 cannot come to 7"),
        ("a.csv", "d6,Is\n1-6,A\n9+,B", 3, "no row has 7"),
        ("a.csv", "1,A\n6-2,B", 2, "runs backwards"),
        ("a.csv", "1-6,A\n7+,B", 1, "do not say which dice"),
        ("a.csv", "03-Jan,A\n4,B", 1, "made a date of it"),
        ("a.csv", "d6,Is\nJan-03,A\n4-6,B", 2, "made a date of it"),
        ("a.csv", '1,A\n2,"B\n3,C', 2, "never closed"),
        ("a.csv", "1,A\n2,", 2, "has no result"),
        ("a.csv", "Name,Job\nAda,Cook", 1, "several columns"),
        ("a.csv", "Is,Weight\nA,some", 2, "the weight 'some'"),
        ("a.csv", "B\n" * 1001, 1, "1,001 rows"),
        ("a.csv", "A\n{sky", 2, "brace has no partner"),
        ("a.csv", "{a}\n{a} again", 1, "without end"),
        ("place.csv", "A", 1, "one of your lists"),
        ("a.md", "# A (d6)\n\n- One\n- Two", 1, "1d6 has 6 totals, but the list has 2 rows"),
        ("a.md", "# A\n- 1-2: One\n- Two\n- 4: Three", 3, "has no range"),
        ("a.md", "# A\n- One\n# a\n- Two", 3, "already a table 'a', at a.md:1"),
        ("a.md", "Only prose.", 1, "no table or list"),
        ("a.toml", 'sky = ["A"]\nb = [\n"B",\n"{skye}"]', 4, "did you mean 'sky'?"),
        ("a.toml", 'a = ["x", "{b}"]\nb = ["{a}"]', 1, "circle: a → b → a"),
        ("a.toml", '[a]\ndice = "six"\n1-6 = "A"', 1, "'six' is not dice"),
        ("a.toml", '[a]\ndise = "d6"', 2, "did you mean 'dice'?"),
        ("a.toml", 'a = "A"', 1, "must be a list"),
        ("a.toml", "a = [\n[1]]", 2, "a row is text"),
        ("a.toml", "\na = [Rain]", 2, "needs quotes"),
        ("a.toml", "".join(f't{n} = ["{{t{n + 1}}}"]\n' for n in range(30)), 1, "20 deep"),
        ("a.xlsx", "PK", 1, "save it as one"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_fault_has_its_file_line_and_cause(read, name, text, line, cause):
    _, fault = read(name, text).faults[0]
    assert (fault.file, fault.line) == (name, line)
    assert cause in fault.message


def test_a_fault_costs_only_its_table_and_those_that_roll_on_it(read):
    shelf = read("a.toml", 'top = ["{mid}"]\nmid = ["{bad}"]\nbad = []\ngood = ["A"]')
    assert list(shelf.tables) == ["good"]
    assert {key for key, _ in shelf.faults} == {"top", "mid", "bad"}


def test_tables_that_multiply_are_stopped(read):
    doubling = "".join(f't{n} = ["{{t{n + 1}}}{{t{n + 1}}}"]\n' for n in range(15))
    shelf = read("a.toml", f'sky = ["{{t0}}"]\n{doubling}t15 = ["A"]')
    with pytest.raises(NoResult, match="100 rolls"):
        rolled(shelf)
