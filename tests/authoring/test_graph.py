import re
import shutil
import subprocess
from textwrap import dedent
from xml.etree import ElementTree

import pytest

STORY = """
    lost = "grave"
    refuge = "inn"
    [vars]
    dread = 0
    [routines.count]
    do = [{ add.dread = 1 }]
    [routines.outer]
    do = [{ call = "inner" }]
    [routines.inner]
    do = [{ if = "dread > 2", then = "grave", else = [{ call = "count" }] }]
    [triggers.bell]
    at = "23:00"
    do = [{ goto = "end" }]
    [nodes.start]
    title = "The gate"
    text = "A gate."
    [[nodes.start.choices]]
    text = "Climb"
    check = "agility"
    on.C = "end"
    goto = "yard"
    [[nodes.start.choices]]
    text = "Wait"
    when = "dread < 9"
    do = [{ call = "count" }, { call = "outer" }]
    [nodes.yard]
    text = "A dog."
    fight.foes = ["wolf"]
    fight.goals.gate = { text = "Shut the gate", do = [{ goto = "start" }] }
    on.won = "end"
    on.fled = "inn"
    [nodes.attic]
    text = "No way leads here."
    do = [{ goto = "end" }, { goto = "inn" }]
    [nodes.end]
    text = "Done."
    ending = "victory"
    [nodes.grave]
    text = "Done for."
    ending = "defeat"
    [nodes.inn]
    text = "Rest."
    ending = "other"
"""
LABEL = '"a" [b] \\N &lt; <i>|`#'
AWKWARD = f"""
    [nodes.start]
    text = "Here."
    choices = [{{ text = '{LABEL}', goto = 'x"]; end' }}]
    [nodes.'x"]; end']
    text = "There."
    ending = "other"
"""


def test_the_outline_follows_every_kind_of_link(gravelight, write_story):
    assert gravelight("graph", write_story(STORY)).stdout == dedent("""\
        Tiny: 6 nodes, 3 endings, 1 unreachable

        start  The gate  [start]  [check]
          ├─ Climb › check: C → end
          ├─ Climb › otherwise → yard
          └─ Wait (if dread < 9) → (routine outer)

        end  [ending: victory]

        yard  [fight]
          ├─ fight: won → end
          ├─ fight: fled → inn
          └─ fight: goal gate → start

        (routine outer)
          └─ → (routine inner)

        inn  [ending: other]

        (routine inner)
          └─ if dread > 2 → grave

        grave  [ending: defeat]

        (trigger bell)  by the clock
          └─ → end

        (lost)  when no one is left standing
          └─ → grave

        (refuge)  when the party retreats
          └─ → inn

        attic  [unreachable]
          └─ → end
        """)


@pytest.mark.parametrize(("form", "arrow"), [("outline", "→"), ("dot", "->"), ("mermaid", "-->")])
def test_a_chain_of_two_thousand_nodes(gravelight, write_story, form, arrow):
    ids = ["start", *(f"n{number}" for number in range(2000))]
    chain = [f'[nodes.{id}]\ntext = "."\ngoto = "n{number}"\n' for number, id in enumerate(ids)]
    path = write_story("".join(chain[:-1]) + '[nodes.n1999]\ntext = "."\nending = "other"')
    printed = gravelight("graph", path, "--format", form).stdout
    assert printed.count(arrow) == 2000
    assert "unreachable" not in printed


def test_diagrams_mark_checks_fights_endings_and_setbacks(gravelight, write_story):
    path = write_story(STORY)
    dot = gravelight("graph", path, "--format", "dot").stdout
    assert r'n0 [label="start\nThe gate\n[start, check]", shape=hexagon' in dot
    assert r'n2 [label="yard\n[fight]", shape=octagon' in dot
    assert 'n2 -> n1 [label="fight: won"];' in dot
    assert 'n2 -> n4 [label="fight: fled", style=dashed' in dot
    mermaid = gravelight("graph", path, "--format", "mermaid").stdout
    assert re.findall(r":::(\w+)", mermaid)[:3] == ["check", "victory", "fight"]
    assert 'n2 -.->|"fight#58; fled"| n4' in mermaid


def test_an_authors_text_stays_text_in_mermaid(gravelight, write_story):
    printed = gravelight("graph", write_story(AWKWARD), "--format", "mermaid").stdout
    (label,) = re.findall(r"""n0 -->\|"([\w #;]*)"\| n1""", printed)
    assert re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label) == LABEL


def test_an_authors_text_stays_text_in_dot(gravelight, write_story):
    printed = gravelight("graph", write_story(AWKWARD), "--format", "dot").stdout
    assert r'n0 -> n1 [label="\"a\" [b] \\N &amp;lt; <i>|`#"];' in printed


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_draws_an_authors_text_as_written(gravelight, write_story):
    printed = gravelight("graph", write_story(AWKWARD), "--format", "dot").stdout
    drawn = subprocess.run(
        ["dot", "-Tsvg"], input=printed.encode(), capture_output=True, check=True
    )
    texts = {each.text for each in ElementTree.fromstring(drawn.stdout).findall(".//{*}text")}
    assert {LABEL, 'x"]; end'} <= texts


def test_a_node_leads_to_what_its_answers_do(write_story, gravelight):
    body = """
    [nodes.start]
    text = "A cell."
    try.search.success = [{ goto = "out" }]
    try.listen = "Water."
    choices = [{ text = "Sit", stay = true }]

    [nodes.out]
    text = "Air."
    ending = "victory"
    """
    drawn = gravelight("graph", write_story(body)).output
    assert "try search" in drawn
    assert "try listen" not in drawn
    assert "unreachable" not in drawn.lower()
