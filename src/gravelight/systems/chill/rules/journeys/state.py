"""The weather, light and medical care around the party, as part of the game state."""

from gravelight.core.frozen import frozen

INDOORS = "indoors"


@frozen
class Surroundings:
    weather: str = ""  # empty until the story speaks of it
    terrain: str = INDOORS
    light: int = 0  # feet; 0 leaves it to the place and the hour
    lull: int = 0  # when the last wait ended that was long enough to have held some sleep
    doctor: int = 0  # the Medicine score of the last outsider to attend the party
    doctor_until: int = 0
    out_of_reach: bool = False  # of any doctor
    exposed: int = 0  # seconds in the open since the last roll for it
    exposed_until: int = 0
