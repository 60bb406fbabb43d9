"""Moves a campaign on, once one of its adventures has ended."""

import math
from collections.abc import Mapping

from msgspec.structs import replace

from undercroft import english
from undercroft.adventure.contents import Item
from undercroft.adventure.outing import BEYOND
from undercroft.crawl import endings, remains
from undercroft.crawl.campaign import Campaign, conclude
from undercroft.crawl.delve import Delve
from undercroft.crawl.protocol.travel import DAY
from undercroft.crawl.region import Deed, DeedKind, EntryKind, Place, Region, Resident
from undercroft.crawl.state import Bequest
from undercroft.engine.streams import Stream
from undercroft.region import (
    changes,
    days,
    deeds,
    lore,
    meetings,
    outings,
    packing,
    stories,
    thread,
    townsfolk,
    traces,
    unfinished,
)

REST_DAYS = 3
_DEEDS_KEPT, _STRANGERS_KEPT = 60, 20
_WAITING = 4
"""The most comebacks and echoes that are kept."""
_THANKS = {"best": 2, "mixed": 1, "poor": -1}


def concluded(
    campaign: Campaign,
    delve: Delve,
    game: str,
    revision: int = 0,
    standing: Mapping[str, str] | None = None,
) -> Campaign:
    """The campaign once this finished game has been added to it, and its region has answered."""
    after = conclude(campaign, delve, game, revision, standing)
    if campaign.region is None:
        return after
    return _Aftermath(
        campaign, after, packing.with_room_to_write(campaign.region), delve
    ).campaign()


class _Aftermath:
    def __init__(self, before: Campaign, after: Campaign, region: Region, delve: Delve) -> None:
        self.before, self.after, self.region, self.delve = before, after, region, delve
        self.adventure, self.world = delve.site.adventure, delve.world
        self.site = outings.site_of(self.adventure, region)
        self.place = self.site.name if self.site else self.adventure.title
        self.won, self.wiped_out = delve.state.over == "won", not delve.living()

    def campaign(self) -> Campaign:
        region, outing = self.region, self.adventure.outing
        if self.site and not self.site.known:
            self.region = region = days.heard_of(region, self.site)
            self.site = region.site(self.site.id)
        went_on = outing.beyond if outing and self.site and BEYOND in self.world.flags else ""
        day = region.day + max(1, math.ceil(self.delve.state.minutes / DAY))
        self.region = replace(region, day=day, fetched=(), beyond="", inheritance=0)
        self._the_ending()
        self._the_dead()
        self._the_living()
        if self.site:
            self._the_site(self.site)
        else:
            self._keep_stories_fresh()
        if went_on:
            self._go_on(went_on)
        else:
            self._go_home()
        self._the_base()
        return replace(self.after, region=self.region)

    def _note(self, what: str, kind: EntryKind = "line", **values: str) -> None:
        line = lore.told(self.region, what, len(self.region.chronicle))
        text = lore.worded(self.region, line, **{"site": self.place, **values})
        self.region = self.region.noting(text, kind)

    def _did(self, kind: DeedKind, who: str = "", detail: str = "") -> Deed:
        region = self.region
        deed = Deed(kind, self.place, region.day, who, detail, region.company)
        self.region = replace(region, deeds=(*region.deeds, deed)[-_DEEDS_KEPT:])
        return deed

    def _the_ending(self) -> None:
        title, delve = self.adventure.title, self.delve
        heading = title if title == self.place else f"{self.place}: {title}"
        self.region = self.region.noting(heading, "heading")
        went = [hero.name for hero in delve.state.heroes if not hero.hired]
        first = len(went) - sum(hero.replaced for hero in delve.state.heroes)
        if went:
            self._note("went", who=english.listed(went[:first]))
        if task := stories.plain(self.adventure.story.task):
            self._note("task", task=task)
        if went[first:]:
            self._note("joined", who=english.listed(went[first:]))
        kind: DeedKind = endings.rank(delve) if self.won else "lost" if self.wiped_out else "left"
        self._did(kind)
        if words := endings.last_words(delve):
            self.region = self.region.noting(words, "ending")
        else:
            self._note(kind)

    def _the_dead(self) -> None:
        delve, fates = self.delve, dict[str, list[str]]()
        for hero in delve.state.heroes:
            if hero.status == "dead":
                fate = delve.rules.narrator.words(remains.fate(delve, hero))
                grave = self._did("fell", hero.name, fate)
                graves, dead = (*self.region.graves, grave), (*self.region.dead, hero.name)
                self.region = replace(self.region, graves=graves, dead=dead)
                fates.setdefault(fate, []).append(hero.name)
            elif hero.status == "retired" and not hero.hired:
                self._did("retired", hero.name)
                self._note("retired", who=hero.name)
        for fate, names in fates.items():
            self._note(
                "fell", who=english.listed(names), was="were" if names[1:] else "was", fate=fate
            )
        doubtful = (
            name for name in deeds.died_in_the_ending(delve) if name not in self.region.dead
        )
        self.region = replace(self.region, dead=(*self.region.dead, *doubtful))

    def _the_living(self) -> None:
        before = self.before.region.dead if self.before.region else ()
        story = self.adventure.story
        truth = next((stories.plain(c.text) for c in story.conclusions if c.id == story.truth), "")
        for kind, who in deeds.deeds(self.delve, before):
            if kind == "rescued" and any(person.name == who for person in self.region.people):
                continue
            self._did(kind, who)
            self._note(kind, who=who, truth=truth)
            if kind == "slew":
                self._slain(who)
            elif kind == "rescued":
                number = len(self.region.people) + 1
                settler = Resident(f"settler-{number}", who, lore.SETTLER, 2, came_from=self.place)
                self.region = replace(self.region, people=(*self.region.people, settler))
            elif kind == "befriended":
                self.region = replace(self.region, allies=(*self.region.allies, who)[-_WAITING:])
        region, seen = self.region, self.world.attempted
        waiting = [
            *region.comebacks[f"met/{meetings.COMEBACK}" in seen :],
            *deeds.comebacks(self.delve, self.place),
        ]
        waiting = [back for back in waiting if back.name not in region.dead and not self.wiped_out]
        met = self.delve.site.home.get(traces.ECHO)
        echoes = region.echoes[bool(met and (self.won or met in self.world.entered)) :]
        strangers = (g for g in self.delve.site.groups if g.startswith(meetings.STRANGERS))
        self.region = replace(
            region,
            comebacks=tuple(waiting[-_WAITING:]),
            strangers=(*region.strangers, *strangers)[-_STRANGERS_KEPT:],
            echoes=echoes[-_WAITING:],
        )

    def _slain(self, name: str) -> None:
        region = self.region
        foes = tuple(foe for foe in region.foes if foe != name)
        self.region = replace(region, foes=foes, dead=tuple(dict.fromkeys((*region.dead, name))))
        if foes != region.foes and not (self.site and self.site.last and self.won):
            self._note("succeeded" if foes else "leaderless", "news", who=name)

    def _the_site(self, site: Place) -> None:
        rank = endings.rank(self.delve) if self.won else None
        site = replace(site, bequests=self._bequests())
        to_be_had = not (site.last or site.token or site.worse or self.region.epilogue)
        if to_be_had and self._got(traces.TOKEN, ("best", "mixed")):
            site, token = replace(site, token=True), lore.threads()[self.region.thread].token
            self._did("token", token)
            self._note("token", who=token)
        if (wisher := townsfolk.wisher(self.region, site)) and self._got(traces.WISH, ()):
            thanks = lore.worded(self.region, lore.people()[wisher.part].thanks, name=wisher.name)
            content = replace(wisher, content=True)
            self.region = changes.regarded(self.region, content, 1).noting(thanks, "news")
        if rank is None:
            self._leave(site)
            return
        words = endings.last_words(self.delve)
        done = replace(site, rank=rank, outcome=words, kept=b"", unfinished=None)
        done = replace(done, ending=self.delve.state.ending or stories.WON)
        self.region = self.region.with_site(done)
        if not done.last and (patron := townsfolk.patron_of(self.region, done)):
            self.region = changes.regarded(self.region, patron, _THANKS[rank])
        self._the_thread(done)
        self.region = changes.after(days.with_jobs(self.region), done, done.ending)

    def _got(self, thing: str, ranks: tuple[str, ...]) -> bool:
        """Where no room could hold it, `ranks` decide. The first of them is always enough."""
        if self.wiped_out:
            return False
        rank = endings.rank(self.delve) if self.won else None
        by_rank = ranks[:1] if thing in self.delve.site.features else ranks
        return thing in self.world.flags or rank in by_rank

    def _leave(self, site: Place) -> None:
        adventure, after = outings.bare(self.adventure), self.after
        left = unfinished.left(self.delve, self.region.company)
        site = replace(site, kept=packing.packed(adventure), unfinished=left)
        self.region = self.region.with_site(site)
        theirs = [item.name for item in unfinished.belongings(self.delve)]
        pack = list(after.pack)
        for name in theirs:
            pack = _without_one(pack, name)
        self.after = replace(after, pack=tuple(pack))

    def _bequests(self) -> tuple[Bequest, ...]:
        """What the dead leave stays where they fell. The retired hand theirs on."""
        after, entrance = self.after, self.adventure.entrance
        new = after.legacies[len(after.legacies) - len(self.world.legacies) :]
        dead = [hero for hero in self.delve.state.heroes if hero.status == "dead"]
        dead.sort(key=lambda hero: -len(hero.name))
        lying = [bequest for bequest in self.world.bequests if bequest.area]
        for legacy in new:
            if owner := next((hero for hero in dead if hero.name in legacy.story), None):
                lying.append(Bequest(legacy, owner.name, owner.area or entrance))
        here = [bequest.legacy for bequest in lying]
        self.after = replace(after, legacies=tuple(x for x in after.legacies if x not in here))
        return tuple(lying)

    def _the_thread(self, site: Place) -> None:
        region, own = self.region, lore.threads()[self.region.thread]
        score = thread.score(region)
        if site.last:
            stopped = meetings.FOE in self.world.overcome
            words = (own.triumphant, own.escaped, own.costly, own.broken)[
                2 * stopped + score.winning
            ]
            words = lore.worded(region, words, site=site.name)
            self.region = replace(region, epilogue=words).noting(words, "ending")
        elif not (site.token or region.epilogue):
            turn = sum(bool(other.rank) and not other.token for other in region.sites)
            line = lore.in_turn(region, own.gains, turn)
            self.region = region.noting(lore.worded(region, line, site=site.name), "news")

    def _keep_stories_fresh(self) -> None:
        """A story that has been played off the map is not played again on it."""
        region, played = self.region, self.adventure.story.id
        taken = {played, *(site.story for site in region.sites)}
        for site in region.sites:
            if site.story == played and not (site.rank or site.kept or site.shelved):
                stock = stories.of_region(region)
                spare = Stream(region.seed, played).shuffled(
                    s for s in stock.themes if s not in taken
                )
                spare.sort(key=lambda story: stock.themes[story] != site.theme)
                for story in spare[:1]:
                    theme, ids = stock.themes[story], stock.ending_ids(story)
                    fresh = replace(site, story=story, theme=theme, endings=ids)
                    self.region = self.region.with_site(fresh)

    def _go_on(self, beyond: str) -> None:
        if (site := self.region.site(beyond)) and not site.rank:
            region = self.region if site.known else days.heard_of(self.region, site)
            self.region = replace(days.passed(region, 0), beyond=beyond)
            self._note("came-out", other=site.name)

    def _go_home(self) -> None:
        region, after, delve = self.region, self.after, self.delve
        road = 0
        if self.site and delve.state.stage != "home":
            road = days.way(region, self.site, delve.rules, delve.living()).days
        eaten = road * len(delve.rules.travel.eaters(delve.living()))
        rations = max(0, after.supplies.rations - eaten)
        self.after = replace(after, supplies=after.supplies._replace(rations=rations))
        rest = 1 if "infirmary" in region.owned else REST_DAYS
        self.region = days.passed(region, road + rest)

    def _the_base(self) -> None:
        region, before = self.region, self.before
        unfound = tuple(bequest for bequest in self.world.bequests if not bequest.area)
        self.region = region = replace(region, fetched=unfound)
        if self.wiped_out:
            inherited = before.region.inheritance if before.region else 0
            saved = (before.supplies.coins + inherited) * ("strongroom" in region.owned)
            self.region = replace(region, company=region.company + 1, inheritance=saved, allies=())
        castellan = self.delve.rules.travel.castellan(self.delve.living())
        if castellan and "stronghold" not in region.owned:
            self.region = replace(region, owned=(*region.owned, "stronghold"))
            self._note("granted", "news", who=castellan.name)


def _without_one(pack: list[Item], name: str) -> list[Item]:
    index = next((n for n, item in enumerate(pack) if item.name == name), len(pack))
    return pack[:index] + pack[index + 1 :]
