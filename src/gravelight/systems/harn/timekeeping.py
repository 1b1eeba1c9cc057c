"""What passing time does to the weather, the stores and the party."""

from typing import Literal

from gravelight.core.dice import Formula
from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.systems.harn.catalog import CHARTS
from gravelight.systems.harn.rules import injury, privation, recovery
from gravelight.systems.harn.rules.almanac import DAWN, DAY, DUSK, HOUR, MINUTE, WATCH, is_night
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.body import Body
from gravelight.systems.harn.rules.fight.state import TURN
from gravelight.systems.harn.rules.mastery import working_roll
from gravelight.systems.harn.rules.weather import drift
from gravelight.systems.harn.world import (
    able,
    add_stock,
    change,
    living,
    member,
    put,
    region,
    season,
    stock,
    weather,
    world,
)

Activity = Literal["idle", "working", "riding", "marching", "sleeping"]
SLEEP = 3  # house rule: the weariness that an hour of it takes away
_WHOLE = Body()


def weariness(doing: Activity, *, night: bool, foul: bool) -> int:
    """Return an hour's weariness. House rule: a point each for marching, night and foul weather."""
    if doing == "sleeping" or (doing == "idle" and night):
        return -SLEEP
    return 0 if doing == "idle" else (doing == "marching") + night + foul


def pass_time(run: Run, seconds: int, doing: Activity = "idle") -> None:
    """Apply each hour that passes, and catch up on any that went by in fights and first aid."""
    end = run.state.clock + seconds
    if not world(run).fight:
        see_to_the_fallen(run, takes_time=False)
    if doing != "marching":
        for being in (each for each in living(run) if each.body.fatigue):
            put(run, recovery.rest(being, seconds))
    since = world(run).reckoned
    since = run.adventure.header.clock.time_of_day if since is None else since
    for hour in range(since - since % HOUR + HOUR, end + 1, HOUR):
        if _nothing_changes(run):
            break
        _pass_an_hour(run, hour, doing)
    change(run, reckoned=max(since, end))
    if (lit := world(run).light) and lit.until <= end:
        run.note(f"The {lit.name} goes out.")
        change(run, light=None)


def _nothing_changes(run: Run) -> bool:
    here = region(run)
    if here.has_a_sky or not (here.provides_food and here.provides_water):
        return False
    return all(e.body == _WHOLE and not (e.ward or e.today) for e in world(run).party if e.alive)


def _pass_an_hour(run: Run, hour: int, doing: Activity) -> None:
    """Apply one hour's weariness, weather, healing and meals. `hour` is when it ends."""
    tiring = weariness(doing, night=is_night(hour - 1), foul=weather(run, hour - 1).foul)
    for being in living(run):
        if (weary := max(0, being.body.weariness + tiring)) != being.body.weariness:
            put(run, being.with_body(weariness=weary))
    if hour % WATCH == 0:
        _turn_the_weather(run, hour)
        for being in living(run):
            put(run, _end_the_watch(run, being, at_dawn=hour % DAY == DAWN))
    if hour % DAY == DUSK:
        _share_rations(run)


def next_weather(run: Run) -> int:
    coming = world(run).coming
    return drift(run, world(run).weather, CHARTS[season(run)]) if coming is None else coming


def _turn_the_weather(run: Run, hour: int) -> None:
    if not region(run).has_a_sky:
        change(run, coming=None, forecast="")
        return
    before = weather(run, hour - 1)
    change(run, weather=next_weather(run), coming=None, forecast="")
    if (now := weather(run, hour)).foul != before.foul:
        run.note(f"The weather {'closes in' if now.foul else 'lifts'}: {now}.")
        how = "begins" if now.foul else "ends"
        run.mark("state", "the weather", how, what="foul", ids=("foul-weather",))


def _end_the_watch(run: Run, being: Being, *, at_dawn: bool) -> Being:
    """Apply a watch's recovery. House rule: a blood point comes back in each."""
    if at_dawn:
        wounds = tuple(replace(each, seen_today=False) for each in being.body.wounds)
        being = replace(being, today=()).with_body(wounds=wounds)
    being = replace(being, ward=0).with_body(blood=max(0, being.body.blood - 1))
    being = recovery.convalesce(run, being, WATCH // HOUR)
    return recovery.come_round(run, being) if _could_wake(being) else being


def _share_rations(run: Run) -> None:
    """Share out the day's food and water, in the party's order."""
    here = region(run)
    needs = (
        (privation.HUNGER, here.provides_food, privation.POUNDS_A_DAY),
        (privation.THIRST, here.provides_water, 1),
    )
    for need, provided, ration in needs:
        for being in living(run):
            enough = provided or stock(run, need.remedy) >= ration
            if enough and not provided:
                add_stock(run, need.remedy, -ration)
            put(run, (privation.provide if enough else privation.go_without)(run, being, need))


def _could_wake(being: Being) -> bool:
    return being.body.state == "unconscious" and being.body.blood <= being.endurance


def needs_seeing_to(run: Run) -> bool:
    return any(e.alive and (e.body.bleeders or _could_wake(e)) for e in world(run).party)


def see_to_the_fallen(run: Run, *, takes_time: bool = True) -> None:
    """Outside a fight, stop all bleeding and wait for the unconscious to wake. It asks nothing."""
    if world(run).fight or not needs_seeing_to(run):
        return
    seconds = 0
    while any(each.body.bleeders for each in living(run)):
        _give_first_aid(run)
        seconds += TURN
    minutes = [0]
    for being in filter(_could_wake, living(run)):
        minutes.append(working_roll(run, Formula(2, 6), f"Minutes until {being.short_name} wakes"))
        put(run, recovery.come_round(run, being))
    if takes_time:
        run.update(clock=run.state.clock + seconds + max(minutes) * MINUTE)


def _give_first_aid(run: Run) -> None:
    """Play one turn of first aid. Everyone helps, the best physician with the worst case."""
    for healer in sorted(able(run), key=lambda each: -each.skills["physician"]):
        if bleeding := [each for each in living(run) if each.body.bleeders]:
            patient = max(bleeding, key=lambda each: (each.body.bleeders, each.body.blood))
            attempt = recovery.first_aid(healer, patient)
            put(run, recovery.staunch(run, attempt, patient))
            put(run, member(run, healer.id).after(attempt))
    for being in (each for each in living(run) if each.body.bleeders):
        put(run, injury.bleed(run, being))
