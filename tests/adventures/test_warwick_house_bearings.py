"""Its leads and its map, whatever the party does."""

import random

import pytest

from gravelight import Game, load_adventure
from gravelight.core.maps.picture import draw
from gravelight.engine.leads import open_leads
from gravelight.engine.places.survey import survey
from gravelight.plain.maps import atlas_drawn
from gravelight.play.playthrough import Playthrough
from gravelight.play.route import route_in
from gravelight.storage.save_file import SaveFile

WARWICK = load_adventure("warwick-house")
TOUR = "in hall kitchen pantry library parlor vestibule stairs enter north on down stairs"
TOUR += " south pace back wall attic"
DOORS = """lawn-guest house, lawn-vestibule, vestibule-hall, hall-kitchen, kitchen-pantry,
kitchen-library, library-parlor, parlor-vestibule, vestibule-landing, landing-west bedroom,
west bedroom-back stairs, back stairs-north room, north room-east bedroom, north room-attic"""


def toured():
    played = Playthrough.begin(Game.start(WARWICK, ["robert-samuels"], seed=1, dice=[1] * 3))
    for answer in TOUR.split():
        played.answer(answer)
    return played


def atlas_of(played):
    return survey(played.game._halt.run, route_in(played.log))


def test_the_whole_house(snapshot):
    assert "\n".join(atlas_drawn(atlas_of(toured()), 76, 21)) == snapshot


def test_a_save_whose_log_is_lost_has_the_same_map(tmp_path):
    played, path, log = toured(), tmp_path / "a.save.toml", tmp_path / "a.log"
    played.save(path, log)
    log.unlink()
    loaded = Playthrough.load(SaveFile.read(path))
    assert route_in(loaded.log) == []
    assert [*atlas_drawn(atlas_of(loaded), 76, 21)] == [*atlas_drawn(atlas_of(played), 76, 21)]


@pytest.mark.parametrize("seed", range(8))
def test_a_blundering_party_always_has_a_lead_and_a_true_map(seed):
    doors = {frozenset(f"The {end}" for end in e.strip().split("-")) for e in DOORS.split(",")}
    chooser, played = random.Random(seed), Playthrough.begin(Game.start(WARWICK, seed=seed))
    game = played.game
    while game.prompt and played.turn < 150:
        run = game._halt.run
        before = (run.snapshot(), run.dice, len(run.events))
        assert any(lead.hints_left for lead in open_leads(run, {}))
        storeys = atlas_of(played).storeys
        assert sum(room.here for storey in storeys for room in storey.rooms) == 1
        for storey in storeys:
            assert {frozenset((a.name, b.name)) for a, b in storey.links} <= doors
            assert {frozenset((r.name, s.place)) for r in storey.rooms for s in r.stairs} <= doors
            assert draw(storey, 75, 16).lines()[0].strip().startswith("┌")
        assert (run.state, run.dice, len(run.events)) == before
        options = [each for each in game.prompt.options if each.id != "give-up"]
        played.answer(chooser.choice(options) if options else "beam")
