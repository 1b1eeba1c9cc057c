"""Groups rolls and notes into deeds: each thing that was done, with the harm that came of it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from gravelight.core.beats import Beat
from gravelight.core.events import Bookkeeping, Check, Event, Roll, Tone
from gravelight.core.frozen import replace

_FAILED_ATTACKS = ("miss", "parried", "dodged", "fumble")
RESTORED, RESTORED_LATER = "restored", "restored_later"  # of a gauge that is full again


@dataclass
class Toll:
    """What each person has lost: so much of each gauge, and wounds, which have no amount."""

    losses: dict[str, dict[str, int]] = field(default_factory=dict)  # by who, and then by what
    wounds: dict[str, list[str]] = field(default_factory=dict)

    def add(self, harm: Beat) -> None:
        own = self.losses.setdefault(harm.who, {})
        if harm.amount:
            own[harm.what] = own.get(harm.what, 0) + harm.amount
        else:
            self.wounds.setdefault(harm.who, []).append(harm.what)


@dataclass
class Deed:
    """An event, with any that are told in the same sentence."""

    events: list[Bookkeeping]
    harms: list[Beat] = field(default_factory=list)
    tone: Tone = "plain"
    sequel: Beat | None = None  # what undid it later, which is told in the same sentence
    cause: "Deed | None" = None  # of a state: the attack that brought it on, which must be told too

    @property
    def beat(self) -> Beat | None:
        return self.events[0].beat

    @property
    def kind(self) -> str:
        return self.beat.kind if self.beat else ""

    @property
    def is_a_failed_attack(self) -> bool:
        beat = self.beat
        return (
            bool(beat and beat.kind == "attack" and beat.how in _FAILED_ATTACKS) and not self.harms
        )

    @property
    def is_heavy(self) -> bool:
        return any(each.is_heavy for each in self.harms)

    @property
    def is_paid_for(self) -> bool:
        return any(each.price for each in self.harms)

    @property
    def is_a_check(self) -> bool:
        """Whether it is told as no more than a roll against a score, as fear is not."""
        first, beat = self.events[0], self.beat
        is_named_for_it = isinstance(first, Check) and bool(beat and beat.what == first.against)
        return self.kind == "trial" and is_named_for_it

    def dealer_of(self, harm: Beat) -> str:
        """Name whoever did this harm to another, if anyone did."""
        beat = self.beat
        is_dealt = beat and beat.kind in ("attack", "power", "goal") and beat.who != harm.who
        return beat.who if beat and is_dealt else ""


def toll_of(deeds: Iterable[Deed]) -> Toll:
    toll = Toll()
    for harm in (harm for deed in deeds for harm in deed.harms):
        toll.add(harm)
    return toll


def deeds_in(events: Iterable[Bookkeeping], *, joins_blows: bool = True) -> list[Deed]:
    """With `joins_blows`, attacks that are alike are one deed."""
    deeds: list[Deed] = []
    cause: Deed | None = None  # of any harm that comes next
    for event in _one_beat_each(events):
        beat, tone = event.beat, _tone_of(event)
        if _is_silent(event) or _cancels(beat, deeds):
            continue
        if beat and beat.how == RESTORED_LATER:
            deeds[-1].sequel = beat
        elif beat and beat.kind == "harm":
            if beat.how or not (cause and _can_have_caused(cause, beat)):
                cause = _bare_loss_of(beat, deeds) or Deed([event])
                deeds += [] if cause.harms else [cause]
            cause.harms.append(beat)
            cause.tone = cause.tone if tone == "plain" else tone
        elif shared := _deed_to_join(event, deeds, joins_blows):
            shared.events.append(event)
            cause = shared
        else:
            deeds.append(Deed([event], tone=tone, cause=_attack_behind(beat, cause, deeds)))
            cause = deeds[-1] if beat and _can_do_harm(beat) else cause
            if cause and (cause.kind, deeds[-1].kind) == ("harm", "sight"):
                cause = None  # harm that follows the sight is told after it
            _put_a_power_before_its_results(deeds)
            _tell_a_power_with_its_cost(deeds)
        if beat and beat.price and beat.kind != "harm":
            paid = next(each for each in reversed(deeds) if each.events[-1] is event)
            paid.harms.append(
                Beat("harm", beat.who, what=beat.price, amount=beat.amount, price=beat.price)
            )
    return deeds


def causes_in(deeds: Iterable[Deed]) -> set[int]:
    """Return the identities of the attacks that brought these deeds on."""
    return {id(each.cause) for each in deeds if each.cause}


def _attack_behind(beat: Beat | None, latest: Deed | None, deeds: list[Deed]) -> Deed | None:
    """Return the `latest` deed, if it is an attack that has just left either side in this state."""
    if not (beat and beat.kind == "state" and beat.how != "ends"):
        return None
    if not (latest and latest.beat and latest.kind == "attack"):
        return None
    is_fresh = deeds[-1] is latest or deeds[-1].cause is latest
    return latest if is_fresh and beat.who in (latest.beat.who, latest.beat.whom) else None


def beats_in(events: Iterable[Event]) -> Iterator[Beat]:
    for event in events:
        if isinstance(event, Bookkeeping) and event.beat:
            yield from (event.beat, *event.beat.then)


def _one_beat_each(events: Iterable[Bookkeeping]) -> Iterator[Bookkeeping]:
    for event in events:
        if event.beat and event.beat.then:
            beats = (replace(event.beat, then=()), *event.beat.then)
            yield from (replace(event, beat=each) for each in beats)
        else:
            yield event


def _tone_of(event: Bookkeeping) -> Tone:
    """A secret check has none, since its colour would give the result away."""
    if isinstance(event, Roll) or (isinstance(event, Check) and event.secret):
        return "plain"
    return event.tone


def _put_a_power_before_its_results(deeds: list[Deed]) -> None:
    """The victims' rolls may come first, as a trial of the same `what`."""
    if [each.kind for each in deeds[-2:]] in (["trial", "power"], ["trial", "sight"]):
        trial, power = (each.beat for each in deeds[-2:])
        if trial and power and trial.what == power.what:
            deeds[-2:] = deeds[-1], deeds[-2]


def _tell_a_power_with_its_cost(deeds: list[Deed]) -> None:
    """Its user may have paid for it beforehand."""
    power = deeds[-1]
    while power.beat and power.kind == "power" and deeds[1:] and deeds[-2].kind == "harm":
        if any(each.who != power.beat.who for each in deeds[-2].harms):
            break
        power.harms += deeds.pop(-2).harms


def _bare_loss_of(harm: Beat, deeds: list[Deed]) -> Deed | None:
    """Return the same person's last loss, if neither has a cause and only a check is between."""
    last = next((each for each in reversed(deeds) if not each.is_a_check or each.harms), None)
    is_bare = last and last.beat and last.kind == "harm" and not (last.beat.how or harm.how)
    return last if last and is_bare and {each.who for each in last.harms} == {harm.who} else None


def _can_do_harm(beat: Beat) -> bool:
    is_a_goal_reached = beat.kind == "goal" and beat.how == "succeeds"
    return is_a_goal_reached or beat.kind in ("attack", "power", "trial")


def _is_silent(event: Bookkeeping) -> bool:
    is_secret = isinstance(event, Roll) and event.secret
    return event.beat.kind in ("working", "alias") if event.beat else is_secret


def _cancels(beat: Beat | None, deeds: list[Deed]) -> bool:
    """If the beat ends a state that has only just begun, take that back."""
    if beat and beat.kind == "state" and beat.how == "ends":
        begins = Beat("state", beat.who, "begins", what=beat.what, ids=beat.ids)
        for deed in reversed(deeds):
            if deed.beat and replace(deed.beat, why=()) == begins:
                deeds.remove(deed)
                return True
    return False


def _can_have_caused(deed: Deed, harm: Beat) -> bool:
    if deed.kind == "attack":
        assert deed.beat
        return harm.who == deed.beat.whom and not deed.is_a_failed_attack
    if deed.kind == "trial":
        rolls = (each for each in deed.events if each.beat and each.beat.who == harm.who)
        is_harmless_if_good = deed.is_a_check or bool(deed.beat and deed.beat.how == RESTORED)
        return any(not (is_harmless_if_good and _tone_of(each) == "good") for each in rolls)
    return True


def _deed_to_join(event: Bookkeeping, deeds: list[Deed], joins_blows: bool) -> Deed | None:
    if event.beat and event.beat.kind == "attack" and not joins_blows:
        return None
    return next((each for each in reversed(deeds) if _joins(event, each, deeds)), None)


def _joins(event: Bookkeeping, deed: Deed, deeds: list[Deed]) -> bool:
    """Whether the event is more of the same: another of a group's rolls, or a blow repeated."""
    beat, first = event.beat, deed.events[0]
    if beat is None or deed.beat is None:
        return beat is deed.beat and deed is deeds[-1] and _is_the_same_check(event, deed)
    if beat.kind == "trial":
        is_new_to_it = all(each.beat and each.beat.who != beat.who for each in deed.events)
        return deed.kind == "trial" and deed.beat.what == beat.what and is_new_to_it
    if beat.kind == "item":  # one person's several things, or one thing that several get
        others = [each.beat for each in deed.events if each.beat]
        is_alike = (deed.kind, deed.beat.how) == ("item", beat.how) and deed is deeds[-1]
        people, things = {e.who for e in others}, {e.what for e in others}
        is_theirs = people == {beat.who} and beat.what not in things
        return is_alike and (is_theirs or (things == {beat.what} and beat.who not in people))
    if beat.kind == "aside":  # one that has words, and costs nothing, need be said only once
        return bool(beat.who and beat.how) and not beat.price and beat == first.beat
    if beat.kind == "state":  # one that neither begins nor ends need be said only once
        return not beat.how and beat == first.beat and event == first
    return beat.kind in ("attack", "goal", "move") and beat == first.beat


def _is_the_same_check(event: Bookkeeping, deed: Deed) -> bool:
    first = deed.events[0]
    if not (isinstance(event, Check) and isinstance(first, Check)):
        return False
    is_alike = (first.against, first.secret) == (event.against, event.secret)
    names = [each.who for each in deed.events if isinstance(each, Check)]
    return is_alike and event.who not in names and _purpose(first) == _purpose(event)


def _purpose(check: Check) -> str:
    return check.what.removeprefix(check.who)
