"""What passes from one adventure to the next: the party, its goods, and legacies."""

import secrets
from collections.abc import Mapping, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from undercroft import limits
from undercroft.adventure.contents import Item
from undercroft.adventure.model import HouseRules
from undercroft.adventure.site import Site
from undercroft.adventure.story import Rank
from undercroft.crawl import endings, party, remains
from undercroft.crawl.codec import to_plain
from undercroft.crawl.delve import Delve
from undercroft.crawl.game import new_delve
from undercroft.crawl.moves.gathering import read_hero
from undercroft.crawl.playthrough import Playthrough
from undercroft.crawl.protocol.characters import Supplies
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.crawl.region import Region
from undercroft.crawl.state import Ending, Hero, Legacy
from undercroft.errors import OptionError


class Chapter(Struct, frozen=True):
    game: str
    """The game's own id, so that it is counted once."""
    title: str
    ending: Ending
    fallen: tuple[str, ...] = ()
    retired: tuple[str, ...] = ()
    revision: int = 0
    """The game's, at that ending. A game that is taken back can end again, and differently."""
    story_ending: str = ""
    """The id of the one that was earned."""
    rank: Rank | None = None
    last_words: str = ""
    epitaphs: tuple[str, ...] = ()
    """Each of the fallen, and where they lie."""


class Campaign(Struct, frozen=True):
    name: str
    rules: str
    roster: tuple[dict[str, object], ...] = ()
    """The living characters, as the rule set stores them."""
    size: int = 0
    """How many set out last time. Ready-made characters fill the gaps."""
    supplies: Supplies = field(default_factory=Supplies)
    pack: tuple[Item, ...] = ()
    legacies: tuple[Legacy, ...] = ()
    chapters: tuple[Chapter, ...] = ()
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    """Its games know it by this, whatever it is called and wherever it is taken."""
    house: HouseRules = {}
    """Every house rule, as its last game had it. They hold until an adventure chooses otherwise."""
    standing: dict[str, str] = {}
    """The answers of "always" and "never" that its last game ended with."""
    region: Region | None = None
    """The library gives one to any campaign that has none."""

    @property
    def head(self) -> str:
        """Names the point that its history has come to. Its next game sets out from there."""
        last = self.chapters[-1] if self.chapters else None
        return f"{last.game}/{last.revision}" if last else "start"

    def heroes(self, rules: Ruleset) -> list[Hero]:
        return [read_hero(rules, sheet, rules.house({}), vet=False) for sheet in self.roster]


def next_delve(
    site: Site, rules: Ruleset, campaign: Campaign, newcomers: list[Hero] | None = None
) -> Delve:
    """The campaign's next game. `newcomers` are as for `new_delve`, and join any survivors."""
    if campaign.rules != rules.name:
        raise OptionError(
            f"The campaign {campaign.name!r} is played by the {campaign.rules} rules, and this "
            f"adventure by {rules.name}. Use `undercroft convert`, or another campaign."
        )
    if newcomers:
        already = known(campaign, newcomers)
        newcomers = [hero for hero in newcomers if hero.name not in already] or None
        if not (newcomers or campaign.roster):
            raise OptionError(f"{' '.join(already.values())} Bring other characters.")
    if not campaign.roster:
        delve = new_delve(site, rules, newcomers)
    else:
        delve = _with_survivors(site, rules, campaign, newcomers)
    delve.house.update(rules.house(campaign.house | site.adventure.house_rules))
    delve.world.heirlooms = dict(zip(early_rooms(site), campaign.legacies, strict=False))
    return delve


def known(campaign: Campaign, newcomers: Sequence[Hero]) -> dict[str, str]:
    """Why some do not join, by name, which is all that a sheet from outside is known by."""
    reasons: dict[str, str] = {}
    for chapter in campaign.chapters:
        reasons |= {name.lower(): f"fell in {chapter.title}" for name in chapter.fallen}
        reasons |= {name.lower(): f"retired after {chapter.title}" for name in chapter.retired}
    for name in (str(sheet["name"]) for sheet in campaign.roster):
        reasons[name.lower()] = "is in the campaign already, and goes on as they were left"
    names = (hero.name for hero in newcomers if hero.name.lower() in reasons)
    return {name: f"{name} {reasons[name.lower()]}." for name in names}


def _with_survivors(
    site: Site, rules: Ruleset, campaign: Campaign, newcomers: list[Hero] | None
) -> Delve:
    delve = new_delve(site, rules, [])
    state = delve.state
    state.phase, state.heroes = "setting-out", campaign.heroes(rules)
    coins, torches, rations = campaign.supplies
    count = len(state.heroes)
    state.coins, state.torches, state.rations = (
        coins,
        max(torches, 2 * count),
        max(rations, 7 * count),
    )
    if (outing := site.adventure.outing) and outing.site:
        state.rations = rations  # food for the road is bought in town
    state.world.pack = list(campaign.pack)
    state.world.mourned = [name for last in campaign.chapters[-1:] for name in last.epitaphs]
    if not newcomers:
        names = {hero.name for hero in state.heroes}
        gone = {name for past in campaign.chapters for name in (*past.fallen, *past.retired)}
        ready = [read_hero(rules, sheet, delve.house) for sheet in site.adventure.party]
        ready.sort(key=lambda hero: hero.name in gone)
        gaps = campaign.size - sum(not hero.hired for hero in state.heroes)
        newcomers = [hero for hero in ready if hero.name not in names][
            : max(0, min(gaps, limits.PARTY - count))
        ]
    for hero in newcomers:
        party.enlist(delve, hero)
    return delve


def early_rooms(site: Site) -> list[str]:
    """The first rooms that a party comes to, with no key or secret door."""
    reached = [site.adventure.entrance]
    for area in reached:
        for link in site.exits(area):
            if link.kind not in ("secret", "sealed") and link.beyond(area) not in reached:
                reached.append(link.beyond(area))
        if len(reached) > 60:
            break
    rooms = [area for area in reached if site.areas[area].kind == "room"]
    return rooms[1:] + rooms[:1]


def conclude(
    campaign: Campaign,
    delve: Delve,
    game: str,
    revision: int = 0,
    standing: Mapping[str, str] | None = None,
) -> Campaign:
    """The campaign once this finished game has been added to it."""
    state, world = delve.state, delve.world
    assert state.over is not None
    survivors = [hero for hero in delve.rules.codec.copy(state).heroes if hero.living]
    town = delve.rules.town
    for hero in survivors:
        hero.status, hero.waiting, hero.came_by, hero.area = "up", False, None, ""
        hero.conditions = [c for c in hero.conditions if c.name in town.lingering and not c.until]
        town.between_adventures(hero)
    number = len(campaign.chapters) + 1

    def kept(item: Item, index: int) -> Item:
        """The next adventure has ids of its own, which must not mean this thing."""
        return item.model_copy(update={"id": f"kept-{number}-{index}"})

    things = [item for item in world.pack if item.kind in ("goods", "gear")] if survivors else []
    legacies = [
        *world.heirlooms.values(),
        *campaign.legacies[len(early_rooms(delve.site)) :],
        *(replace(new, item=kept(new.item, -n)) for n, new in enumerate(world.legacies, 1)),
    ]
    chapter = Chapter(
        game,
        delve.site.adventure.title,
        state.over,
        tuple(hero.name for hero in state.heroes if hero.status == "dead"),
        tuple(hero.name for hero in state.heroes if hero.status == "retired" and not hero.hired),
        revision,
        story_ending=state.ending,
        rank=endings.shown_rank(delve),
        last_words=endings.last_words(delve) if state.ending else "",
        epitaphs=tuple(remains.epitaphs(delve)),
    )
    return replace(
        campaign,
        roster=tuple(dict(to_plain(hero)) for hero in survivors),
        size=sum(not (hero.hired or hero.replaced) for hero in state.heroes),
        supplies=Supplies(state.coins, state.torches, state.rations) if survivors else Supplies(),
        pack=tuple(kept(item, index) for index, item in enumerate(things)),
        legacies=tuple(legacies),
        chapters=(*campaign.chapters, chapter),
        house=dict(delve.house),
        standing={
            key: answer
            for key, answer in (standing or {}).items()
            if key.partition("/")[0] in ("", *(hero.id for hero in survivors))
        },
    )


def set_out_from(campaign: Campaign, first: Playthrough) -> bool:
    """Whether a game that began like this could have begun with the campaign as it now stands."""
    state, size = first.runner.world.state, len(campaign.roster)
    if not size:
        gone = {name for chapter in campaign.chapters for name in chapter.fallen}
        return gone.isdisjoint(hero.name for hero in state.heroes)
    again = Playthrough.begin(
        next_delve(first.site, first.rules, campaign), first.runner.progress.seed
    ).runner.world.state
    if state.heroes[:size] != again.heroes[:size] or state.world.pack != again.world.pack:
        return False
    # Newcomers from a file bring money of their own.
    brought = state.heroes != again.heroes and state.coins >= campaign.supplies.coins
    return brought or state.coins == again.coins
