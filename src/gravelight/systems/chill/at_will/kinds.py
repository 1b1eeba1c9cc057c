"""CHILL's attempts, as an author names them, and how often each can be tried."""

from gravelight.engine.attempts import showing
from gravelight.engine.attempts.vocabulary import AttemptKind
from gravelight.story.clock import DAY, HOUR
from gravelight.systems.chill.catalog import DISCIPLINES
from gravelight.systems.chill.rules import art

_TOPICS = ("subjects", "creatures", "people", "items")
_SURE = AttemptKind(can_fail=False, again=0)
_HOURLY, _DAILY = AttemptKind(again=HOUR), AttemptKind(again=DAY)
_ONCE_EACH = AttemptKind(is_to_someone=True, is_local=False)
_DAILY_EACH = AttemptKind(is_to_someone=True, again=DAY, is_local=False)

KINDS = {
    # Looking about.
    "sense": _HOURLY,
    "search": _HOURLY,
    "listen": _HOURLY,
    "track": _DAILY,
    "photograph": AttemptKind(is_to_someone=True, again=HOUR),
    "examine": AttemptKind(about=("skills",)),
    "use": AttemptKind(can_fail=False, is_to_someone=True, about=("items", "goods"), again=0),
    # Finding out.
    "recall": AttemptKind(about=_TOPICS, is_local=False),
    "research": AttemptKind(about=_TOPICS, is_local=False),
    "ask-around": AttemptKind(about=_TOPICS, again=DAY, is_local=False),
    # People.
    "talk": AttemptKind(can_fail=False, is_to_someone=True, about=_TOPICS, again=0),
    showing.SHOW: showing.KIND,
    **dict.fromkeys(("request", "persuade", "lie", "threaten", "charm", "size-up"), _ONCE_EACH),
    **dict.fromkeys(("hypnotise", "filch"), _DAILY_EACH),
    **dict.fromkeys(("bribe", "befriend"), AttemptKind(is_to_someone=True, again=0)),
    # The Art has limits of its own.
    **{
        id: AttemptKind(is_to_someone=id in (art.SENDING, art.EMPATHY), again=0)
        for id in DISCIPLINES
    },
    # Errands.
    **dict.fromkeys(("buy", "save-gear"), AttemptKind(can_fail=False, about=("goods",), again=0)),
    "save-money": _SURE,
    "save-information": AttemptKind(can_fail=False, about=_TOPICS, is_local=False),
    "save-contacts": AttemptKind(can_fail=False, is_local=False),
    "gamble": AttemptKind(again=DAY, is_local=False),
    "forge": AttemptKind(again=DAY, is_local=False),
    "appointment": AttemptKind(is_local=False),
    # Making ready.
    "disguise": AttemptKind(again=0),
    "pick-lock": AttemptKind(),
    "forage": AttemptKind(again=DAY, is_local=False),
    **dict.fromkeys(("lock-up", "trap", "charge"), AttemptKind(again=0)),
    **dict.fromkeys(("watch", "wait"), _SURE),
    "guard": AttemptKind(can_fail=False, is_to_someone=True, again=0),
}
