"""What the runs say about the adventure, in terms that a game master can act on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

from undercroft import english
from undercroft.adventure.site import Site
from undercroft.playtesting.bands import band, clearly_outside
from undercroft.playtesting.runs import Run, Series

# A rule of thumb for people at a table, in minutes.
_A_ROOM, _AN_APPROACH, _A_FIGHT, _A_ROUND = 3, 3, 4, 2
_SLOW_ROUNDS = 10
_MOST_MISSED = 8


def _whole(runs: Sequence[Run]) -> Sequence[Run]:
    """The games that were won, if any were. The others were cut short."""
    return [run for run in runs if run.outcome == "won"] or runs


def playing_minutes(series: Series, runs: Sequence[Run]) -> int:
    """The median, to the nearest five."""
    areas = series.site.areas
    minutes = [
        _A_ROOM * sum(areas[area].kind == "room" for area in run.visited)
        + _AN_APPROACH * run.doings
        + _A_FIGHT * len(run.rounds)
        + _A_ROUND * sum(run.rounds)
        for run in _whole(runs)
    ]
    return 5 * round(median(minutes or [0]) / 5)


def place(site: Site, area_id: str) -> str:
    area = site.areas[area_id]
    return f"{area.kind} {area.id}" + (
        f" ({area.name})" if area.kind == "room" and area.name else ""
    )


def missed(series: Series, runs: Sequence[Run]) -> list[tuple[str, float]]:
    """The rooms, secret doors and clues that most parties never find, and the share that do not."""
    site, runs = series.site, _whole(runs)
    if series.fight or not runs:
        return []
    visits = Counter(area for run in runs for area in run.visited)
    finds = Counter(thing for run in runs for thing in run.found)
    counts = [
        *((f"the clue “{c.text}”", finds[c.id]) for c in site.clues.values() if c.kind == "secret"),
        *(
            (f"the secret door from {place(site, link.a)}", finds[link.id])
            for link in site.links.values()
            if link.secret
        ),
        *((place(site, a.id), visits[a.id]) for a in site.areas.values() if a.kind == "room"),
    ]
    shares = [(what, 1 - count / len(runs)) for what, count in counts if 2 * count < len(runs)]
    return sorted(shares, key=lambda pair: -pair[1])[:_MOST_MISSED]


def advice(series: Series, runs: Sequence[Run]) -> list[str]:
    if not runs:
        return []
    lines = [*_on_winning(series, runs), *_on_deaths(series, runs), *_on_pace(runs)]
    if stalled := [run.number for run in runs if run.outcome == "stalled"]:
        lines.append(
            f"The bot stalled in {english.counted(len(stalled), 'run')}. If the adventure "
            f"passes its check, that is a bug in Undercroft: replay run {stalled[0]} of seed "
            f"{series.seed} to see it."
        )
    return lines or ["Nothing stands out. Run it as it is."]


def _on_winning(series: Series, runs: Sequence[Run]) -> Iterator[str]:
    adventure = series.site.adventure
    outcomes = Counter(run.outcome for run in runs)
    low, high = band(adventure)
    way = clearly_outside(runs, adventure.difficulty, (low, high))
    if way and series.style == "careful" and not series.fight:
        aim = f"“{adventure.difficulty}” means {low:.0%} to {high:.0%} won"
        if series.party is not None:
            yield f"For this party it is {way} than its label: {aim}."
        else:
            yield f"It is {way} than its label: {aim}. Edit its fights to mend that."
    if series.fight and outcomes["lost"] > len(runs) / 10:
        yield (
            f"{outcomes['lost'] / len(runs):.0%} of parties are wiped out. "
            "Warn of it, leave a way round, or weaken it."
        )
    if outcomes["withdrew"] > len(runs) / 10:
        verb = "run from this fight" if series.fight else "give up"
        yield f"{outcomes['withdrew'] / len(runs):.0%} of parties {verb}."


def _on_deaths(series: Series, runs: Sequence[Run]) -> Iterator[str]:
    site = series.site
    deaths = Counter(area for run in runs for area in run.deaths if area in site.areas)
    total = deaths.total()
    if series.fight or total < len(runs) / 20:
        return
    for area, count in deaths.most_common(2):
        if count >= total / 4:
            if area == site.adventure.goal:
                remark = "It is the finale, so that is as it should be."
            elif _announced(site, area):
                remark = "There are signs of it beforehand: make sure that the players notice them."
            else:
                remark = "Nothing warns of it: add a sign next door, or weaken it."
            share = f"{count / total:.0%} of all deaths"
            yield f"{english.capital(place(site, area))} causes {share}. {remark}"


def _announced(site: Site, area_id: str) -> bool:
    area = site.areas[area_id]
    things = {area_id, *(group.id for group in area.groups), *(f.id for f in area.features)}
    return any(group.warning for group in area.groups) or any(
        clue.true and clue.about in things for clue in site.clues.values()
    )


def _on_pace(runs: Sequence[Run]) -> Iterator[str]:
    rounds = [length for run in runs for length in run.rounds]
    slow = sum(length > _SLOW_ROUNDS for length in rounds)
    if slow > len(rounds) / 5:
        yield (
            f"{slow / len(rounds):.0%} of fights last over {_SLOW_ROUNDS} rounds. "
            "Let foes run or yield once they are losing."
        )
