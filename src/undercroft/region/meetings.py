"""Whom the region puts in the party's way: on the road, and in the last room of the last site."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from undercroft import english
from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Approach, Casting, Group, Test
from undercroft.adventure.model import Adventure
from undercroft.adventure.outing import PREFIX
from undercroft.adventure.vocabulary import GUILE, Attitude, Folk, Number, Role, Threat
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.crawl.protocol.stocking import Brief
from undercroft.crawl.protocol.travel import Way
from undercroft.crawl.region import Place, Region
from undercroft.engine.streams import Stream
from undercroft.generator.figures import figures_of, mustered
from undercroft.region import lore, thread
from undercroft.region.scripting import Script

FOE, COMEBACK, STRANGERS = (f"{PREFIX}{name}" for name in ("foe", "comeback", "strangers"))
PEOPLE: tuple[Folk, ...] = ("raiders", "outlaws", "cultists", "giants", "waterfolk")
_WALK_ON = Approach(label="Walk on", success=(fx.Say(text="You go on your way."),))


class Meetings:
    def __init__(
        self, region: Region, site: Place, adventure: Adventure, rules: Ruleset, brief: Brief[Any]
    ) -> None:
        self.region, self.site, self.adventure = region, site, adventure
        self.rules, self.brief = rules, brief
        self.price = rules.stocking.price(brief)
        self.thread = lore.threads()[region.thread]
        self.stream = Stream(region.seed, "meetings", site.id, region.day)
        self.done = [other for other in region.sites if other.rank]

    def on_the_road(self, way: Way) -> Iterator[Group]:
        """Somebody who remembers the party, or else strangers; and now and then the opponent."""
        region, site = self.region, self.site
        sort: str = self.rules.travel.meeting(self.stream, self.brief.party, way)
        if site.road == "beset" and way.going != "river":
            sort = "foes"
        safe = way.going == "river" or site.road == "mended" or "stronghold" in region.owned
        if sort == "foes" and safe:
            sort = "travellers"
        if region.comebacks and not (sort == "foes" and site.road == "beset"):
            yield self._comeback()
        elif sort != "nobody":
            fitting = [m for m in lore.meetings() if m.sort == sort and way.going in m.going]
            if sort == "foes" and site.road == "beset":
                fitting = [meeting for meeting in fitting if meeting.folk == "outlaws"]
            order = Stream(region.seed, sort, way.going).shuffled(fitting)
            ago = {met: n for n, met in enumerate(region.strangers)}
            meeting = min(order, key=lambda meeting: ago.get(f"{STRANGERS}-{meeting.id}", -1))
            yield self._met(f"{STRANGERS}-{meeting.id}", meeting, meeting.folk, meeting.are)
        if region.foes and len(self.done) % 2 and not (site.last or site.unfinished):
            yield from self._opponent()

    def _comeback(self) -> Group:
        back = self.region.comebacks[0]
        fitting = [meeting for meeting in lore.meetings() if meeting.sort == back.why]
        meeting = fitting[len(self.done) % len(fitting)]
        alone = back.why in ("spared", "beaten")
        are = (back.singular, back.plural)
        return self._met(
            COMEBACK, meeting, back.folk, are, back.name * alone, back.name, back.place
        )

    def _met(
        self,
        group_id: str,
        meeting: lore.Meeting,
        folk: Folk,
        are: tuple[str, str] | None,
        leader: str = "",
        who: str = "",
        there: str = "",
    ) -> Group:
        hostile = meeting.sort in ("foes", "beaten", "betrayed")
        number: Number = "one" if leader or meeting.sort == "travellers" else "several"
        attitude: Attitude = "hostile" if hostile else "neutral"
        threat: Threat = "equal" if hostile else "weaker"
        group = self._group(group_id, folk, are, threat, number, "wayside", attitude, leader)
        kind = group.members[0]
        word = partial(
            lore.worded,
            self.region,
            site=self.site.name,
            who=who,
            there=there,
            group=english.some(kind.count, kind.singular, kind.plural),
            price=self.rules.reference.money(self.price),
        )
        script = Script(self.adventure, self.price, word, group_id)
        tries = [
            script.approach(attempt, settles=not hostile)
            for attempt in meeting.tries
            if group.mind != "mindless" or attempt.test not in GUILE
        ]
        parley = meeting.parley if group.mind in ("speaks", "foreign") else None
        return group.model_copy(
            update={
                "seen": word(meeting.seen),
                "greeting": word(meeting.greeting),
                "approaches": (*tries, *(() if hostile else (_WALK_ON,))),
                "parley": Test(skill=parley) if parley else None,
                "toll": group.toll if meeting.sort == "foes" else 0,
            }
        )

    def _opponent(self) -> Iterator[Group]:
        region, turn = self.region, len(self.done) // 2
        places = [deed.place for deed in region.deeds if deed.company == region.company]
        ours = [site for site in self.done if site.name in places]
        if not ours or region.epilogue:
            return
        there = max(ours, key=lambda site: len(places) - places[::-1].index(site.name))
        word = partial(lore.worded, region, there=there.name)
        lines = self.thread.threats if there.token else self.thread.gloats
        group = self._band("stronger", "wayside", "neutral")
        yield group.model_copy(
            update={
                "seen": f"{word(lore.in_turn(region, self.thread.meets, turn))} {_escort(group)}",
                "greeting": word(lore.in_turn(region, lines, turn)),
                "approaches": (_WALK_ON,),
                "toll": 0,
            }
        )

    def last_stand(self) -> Group:
        """Weaker for all that the party has kept from them, and then open to being shown it."""
        winning, word = thread.score(self.region).winning, partial(lore.worded, self.region)
        group = self._band("equal" if winning else "stronger", "ordinary", "hostile")
        trump = Script(self.adventure, self.price, word).approach(self.thread.trump)
        trump = trump.model_copy(update={"success": (*trump.success, fx.Dismiss(group=FOE))})
        return group.model_copy(
            update={
                "seen": f"{word(self.thread.stand)} {_escort(group)}",
                "want": "wants to be left alone for one more hour",
                "approaches": (trump,) if winning else (),
                "parley": Test(skill="persuasion", band="very difficult"),
                "toll": 0,
            }
        )

    def _band(self, threat: Threat, role: Role, attitude: Attitude) -> Group:
        leader, own = next(iter(self.region.foes), ""), self.thread
        group = self._group(FOE, own.folk, own.are, threat, "several", role, attitude, leader)
        return group.model_copy(update={"name": f"{leader} and {own.band}" if leader else own.band})

    def _group(
        self,
        group_id: str,
        folk: Folk,
        are: tuple[str, str] | None,
        threat: Threat,
        number: Number,
        role: Role,
        attitude: Attitude,
        leader: str,
    ) -> Group:
        casting = Casting(
            threat=threat,
            number=number,
            role=role,
            required=True,
            mind="speaks" if folk in PEOPLE else "animal",
            somebody=bool(leader),
            alone=True,
            swayed=True,
            bought=True,
        )
        muster = mustered(self.stream.branch(group_id), self.rules, self.brief, folk, casting)
        first, *others = muster.members
        if are:
            first = first.model_copy(update={"singular": are[0], "plural": are[1]})
        name = leader or f"the {first.singular if first.count == 1 else first.plural}"
        group = Group(
            id=group_id,
            name=name,
            members=muster.members,
            leader=leader,
            folk=folk,
            attitude=attitude,
            casting=casting,
            mind="speaks" if are else muster.mind,
            guards=attitude == "neutral",
        )
        return group.model_copy(update=figures_of(group, muster) | {"members": (first, *others)})


def _escort(group: Group) -> str:
    kind = group.members[0]
    if kind.count < 2:
        return ""
    others = english.capital(english.some(kind.count - 1, kind.singular, kind.plural))
    return f"{others} {'stands' if kind.count == 2 else 'stand'} by."
