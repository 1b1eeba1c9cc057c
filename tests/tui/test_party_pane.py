from gravelight.core.views import Status
from gravelight.tui.panes.party import PartyColumn


def test_two_things_of_one_name_are_counted():
    column = PartyColumn()
    column.show([Status("paul", "Paul", "Paul", (), (), ("Lantern", "Knife", "Lantern"))], ())
    assert column.texts(35, 10)[1].plain == "2 × Lantern · Knife"
