"""A game with one scene in it, and dice that fall as a test says."""

from functools import partial

import tomli_w

from gravelight import Game, load_adventure
from gravelight.core.events import Check
from gravelight.core.narration import transcribe

# The character of the worked examples. With no Drama Points, she is asked about none.
ADA = {
    "name": "Ada",
    "attributes": {"str": 3, "dex": 4, "con": 3, "int": 2, "per": 2, "wil": 3},
    "skills": {"kung-fu": 3, "getting-medieval": 4, "occultism": 2},
    "drama": 0,
}
MENUS = ("more", "attack", "wrestle", "aimed", "spell", "drama", "target")


def ada(*, name="Ada", skills=(), **changes):
    attributes = {id: changes.pop(id, level) for id, level in ADA["attributes"].items()}
    skills = {id: level for id, level in (ADA["skills"] | dict(skills)).items() if level}
    return ADA | {"name": name, "attributes": attributes, "skills": skills} | changes


def dummy(**changes):
    """A foe that is easy to hit, hard to fell, and never lands a blow."""
    return {"name": "dummy", "muscle": 30, "combat": 1, "brains": 10, "life": 500} | changes


def told(*outcomes):
    """An `on` that says which outcome came."""
    return {each: [{"say": f"<{each}>"}] for each in outcomes}


class Table:
    def __init__(self, path, steps, dice, party, tables, node):
        heroes = {each["name"].lower(): each for each in party}
        choices = [{"text": "Go", "do": steps}, {"text": "Stop", "goto": "end"}]
        story = {"format": 1, "id": "t", "title": "T", "system": "unisystem", "start": "start"}
        nodes = {
            "start": {"text": "Here.", "choices": choices, **node},
            "floor": {"text": "Down.", "choices": choices[1:]},
            "end": {"text": "Done.", "ending": "victory"},
        }
        story |= {"lost": "floor", "characters": heroes, "nodes": nodes, **tables}
        path.write_text(tomli_w.dumps(story), "utf-8")
        self.start = partial(Game.start, load_adventure(path), list(heroes), seed=1)
        self.game = self.start(dice=dice)
        self.events = list(self.game.opening)

    def again(self, dice, *answers):
        """What a new game tells, with other dice."""
        game = self.start(dice=dice)
        return transcribe([event for answer in answers for event in game.answer(answer)])

    def do(self, *answers):
        """An answer may be in any of a fight's menus."""
        for answer in answers:
            for menu in MENUS if self.game.board() else ():
                if answer not in self.offers and menu in self.offers:
                    self.events += self.game.answer(menu)
                    if answer not in self.offers:
                        self.game.answer("back")
            self.events += self.game.answer(answer)
        return self

    @property
    def offers(self):
        return {each.id: each.detail for each in self.game.prompt.with_extras().options}

    @property
    def all_offers(self):
        found = self.offers
        for menu in (each for each in MENUS if each in found.copy()):
            self.game.answer(menu)
            found |= self.offers
            self.game.answer("back")
        return found

    @property
    def text(self):
        return transcribe(self.events)

    @property
    def checks(self):
        return [each for each in self.events if isinstance(each, Check)]

    @property
    def totals(self):
        return [each.score + each.roll for each in self.checks]

    @property
    def world(self):
        return self.game._halt.run.state.world

    @property
    def hero(self):
        return self.world.party[0]

    @property
    def life(self):
        return self.hero.body.life

    @property
    def seconds(self):
        return self.game._halt.run.state.clock - 9 * 3600

    def foe(self, index=0):
        return self.world.fight.foes[index]

    def stance(self, id=None):
        return self.world.fight.stances[id or self.foe().id]

    @property
    def dealt(self):
        return self.foe().body.damage
