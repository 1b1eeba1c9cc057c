"""Contest rolls (section 7), and the attack that is one (section 12)."""

from gravelight.core.events import Modifier
from gravelight.core.frozen import frozen
from gravelight.core.referee import Referee
from gravelight.systems.cryptcrawl.rules.cards import Card
from gravelight.systems.cryptcrawl.rules.throws import Throw, throw

DIFFICULTIES = {"difficult": 2, "really difficult": 4, "extreme": 6, "nearly impossible": 8}
GAME_MASTER = "The game master"
Bonus = tuple[str, int] | tuple[str, int, str] | Card | None  # a tuple holds a Modifier's fields


@frozen
class Roller:
    """One side of a contest, before the dice. Monsters' rolls are the game master's."""

    id: str
    name: str
    bonuses: tuple[Modifier, ...] = ()
    is_players: bool = False

    @property
    def bonus(self) -> int:
        return sum(each.amount for each in self.bonuses)

    def roll(self, referee: Referee, what: str) -> "Score":
        return Score(throw(referee, f"{self.name}'s {what}"), self.bonus)


@frozen
class Score:
    throw: Throw
    bonus: int = 0

    @property
    def total(self) -> int:
        return self.throw.total + self.bonus


def game_master(difficulty: int = 0) -> Roller:
    name = next((name for name, each in DIFFICULTIES.items() if each == difficulty), "difficulty")
    return Roller("", GAME_MASTER, bonuses((name, difficulty)))


def bonuses(*parts: Bonus) -> tuple[Modifier, ...]:
    """Collect a roll's modifiers, less any of 0. Only the biggest Ace counts (section 6)."""
    cards = [(each.ace.name, each.bonus, "ace") for each in parts if isinstance(each, Card)]
    plain = [each for each in parts if isinstance(each, tuple)]
    ace = sorted(cards, key=lambda each: -each[1])[:1]
    return tuple(Modifier(*each) for each in (*plain, *ace) if each[1])


def player_wins(player: Score, master: Score) -> bool:
    """Whether the player wins. The game master wins ties, and a Terrible Two always loses."""
    if player.throw.terrible:
        return False
    return master.throw.terrible or player.total > master.total


def defence_of(score: Score) -> int:
    return 0 if score.throw.terrible else score.total


def damage(attack: Score, defence: Score) -> int:
    """Return the attack less the defence. The book gives no formula, so this is a house rule."""
    return 0 if attack.throw.terrible else max(0, attack.total - defence_of(defence))
