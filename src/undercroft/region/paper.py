"""An evening that was played on paper. It is told to a game, so that the same things follow."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from undercroft import english, limits
from undercroft.adventure.model import Adventure
from undercroft.crawl import endings, inventory, party
from undercroft.crawl.campaign import Campaign
from undercroft.crawl.delve import Delve
from undercroft.crawl.game import CRAWL
from undercroft.crawl.protocol.travel import DAY
from undercroft.crawl.region import Region
from undercroft.crawl.state import Ending
from undercroft.crawl.view import View
from undercroft.engine.choices import Answer, Move, Question
from undercroft.engine.runner import Progress, Runner
from undercroft.errors import OptionError
from undercroft.region import aftermath, changes, meetings, outings, stories, traces

UNWON: dict[str, Ending] = {"withdrew": "withdrew", "left": "withdrew", "lost": "lost"}
_MOST_LOOT = 10_000_000


class Evening(NamedTuple):
    ending: str
    """One of the story's, or `withdrew` or `lost`."""
    died: Sequence[str] = ()
    """Characters, townspeople, the opponent or the story's cast."""
    loot: int = 0
    note: str = ""
    spared: Sequence[str] = ()
    """Of the cast: those who were beaten, and let go."""


def recorded(campaign: Campaign, adventure: Adventure, evening: Evening, game: str) -> Campaign:
    """`adventure` is the site's, and `game` an id for the chapter."""
    assert campaign.region
    adventure = stories.with_ending(adventure, evening.ending)
    ids = [ending.id for ending in stories.outline_of(adventure).endings]
    if evening.ending not in (*ids, *UNWON):
        known = english.listed([*ids, "withdrew", "lost"], "or")
        raise OptionError(f"That site has no ending {evening.ending[:60]!r}. Use {known}.")
    if not 0 <= evening.loot <= _MOST_LOOT:
        raise OptionError(f"The loot cannot be {evening.loot}. Use 0 to {_MOST_LOOT:,}.")
    limits.within(len(evening.note), limits.TEXT_LENGTH, "characters in a note")
    delve = outings.delve_for(adventure, campaign, from_home=False)
    cast = {m.name: m.group for m in delve.site.adventure.story.cast}
    cast |= {group.leader: group.id for group in delve.site.groups.values() if group.leader}
    others = [*(person.name for person in campaign.region.living), *campaign.region.foes, *cast]
    died = _named(evening.died, [*(hero.name for hero in delve.living()), *others])
    spared = _named(evening.spared, [name for name, group in cast.items() if group])
    over = "won" if evening.ending in ids else UNWON[evening.ending]
    if over != "lost" and all(hero.name in died for hero in delve.living()):
        raise OptionError("Nobody would be left alive. Record the ending as lost.")
    fallen = [hero.name for hero in delve.living() if hero.name in died]
    dead = [name for name in died if name not in fallen]
    delve.world.slain.update(filter(None, map(cast.get, dead)))
    delve.world.spared |= {cast[name] or "": "spared" for name in spared if name not in died}
    chosen = evening.ending if over == "won" and adventure.story.endings else ""
    move = Move("paper", "paper", act=_befall, args=(fallen, evening.loot, over, chosen))
    _play(delve, move, f"{campaign.region.seed}/{len(campaign.chapters)}")

    region = campaign.region
    for person in (person for person in region.living if person.name in dead):
        region = changes.bereaved(region, person, "")
    after = aftermath.concluded(replace(campaign, region=region), delve, game)
    assert after.region
    return replace(after, region=_with_remarks(after.region, campaign.region, dead, evening.note))


def _named(typed: Sequence[str], known: Sequence[str]) -> list[str]:
    """Each in any capitals, or by a word that only one of the names has."""
    found, known = [], list(dict.fromkeys(known))
    for name in typed:
        words = english.bare_words(name)
        whole = [other for other in known if english.bare_words(other) == words]
        fits = whole[:1] or [o for o in known if words and set(words) <= {*english.bare_words(o)}]
        if len(fits) != 1:
            choice = english.listed(fits or known, "or")
            fault = "could mean several people" if fits else "is nobody who is alive here"
            raise OptionError(f"{name[:60]!r} {fault}. Use {choice or 'no name'}.")
        found.append(fits[0])
    return found


def _play(delve: Delve, move: Move, seed: str) -> None:
    """Whatever the rules ask on the way is answered as a careful bot would."""

    def answer(world: Delve, question: Question) -> Answer:
        option = world.rules.tactics.answer(View(world), question, "careful")
        if option.final:
            option = next((other for other in question.options if not other.final), option)
        return Answer(option.id, option.default or "")

    delve.state.phase = "town"
    Runner(CRAWL, delve, Progress(seed), answer, disposable=True).take(move)


def _befall(delve: Delve, fallen: list[str], loot: int, over: Ending, chosen: str) -> None:
    state, world, site = delve.state, delve.world, delve.site
    outing, outward = site.adventure.outing, 0
    if outing:
        outward = outing.days
        world.attempted.update(f"met/{group}" for group in outing.meetings)
    state.rations = max(0, state.rations - outward * len(delve.rules.travel.eaters(delve.living())))
    state.minutes, state.delay = (outward + 1) * DAY, state.delay + (outward + 1) * DAY
    state.area = site.adventure.goal if over == "won" else site.adventure.entrance
    state.phase = "dungeon"
    for hero in delve.living():
        hero.area = state.area
    for hero in delve.living():
        if hero.name in fallen:
            party.bury(delve, hero)
    if over != "lost":
        inventory.gain(delve, coins=loot)
    if over == "won":
        state.ending = chosen
        _win(delve)
    endings.finish(delve, over, chosen)


def _win(delve: Delve) -> None:
    """All but a poor ending frees the captives, stops the opponent and gets what they wanted."""
    world, site, rank = delve.world, delve.site, endings.rank(delve)
    for group in site.groups.values():
        in_the_way = group.attitude == "hostile" or group.guards
        if group.id in site.home and in_the_way and group.threat != "overwhelming":
            delve.rules.fortunes.overcame(delve, group, "wits")
    if rank != "poor":
        world.companions += (person.id for person in site.people.values() if person.captive)
        world.flags.add(traces.TOKEN)
        world.overcome.add(meetings.FOE)
    if rank == "best" and traces.WISH in site.features:
        world.flags.add(traces.WISH)


def _with_remarks(region: Region, before: Region, dead: list[str], note: str) -> Region:
    """The deaths that the game could not know of, and the referee's own words."""
    for name in dead:
        if name not in region.dead or any(person.name == name for person in before.people):
            region = region.noting(f"{english.capital(name)} has died.", "news")
    region = replace(
        region,
        dead=tuple(dict.fromkeys((*region.dead, *dead))),
        foes=tuple(foe for foe in region.foes if foe not in dead),
        comebacks=tuple(back for back in region.comebacks if back.name not in dead),
    )
    for person in (person for person in region.living if person.name in dead):
        region = region.with_person(replace(person, alive=False))
    return region.noting(note.strip(), "note") if note.strip() else region
