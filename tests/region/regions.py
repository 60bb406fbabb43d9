"""Small campaigns, whose sites are adventures made in code."""

import json

from msgspec.structs import replace

from tests.scenes import row
from tests.store.games import small
from undercroft.api import regions
from undercroft.api.playing import begin
from undercroft.crawl import party
from undercroft.crawl.game import CRAWL
from undercroft.crawl.playthrough import SOLO
from undercroft.engine.choices import Move
from undercroft.engine.runner import Progress, Runner
from undercroft.region import aftermath, outings, packing, paper

ENDINGS = [
    {"id": "burnt", "rank": "poor", "text": "The mill burns.", "needs": {"flags": ["fire"]}},
    {"id": "sold", "rank": "mixed", "text": "The mill is sold.", "needs": {"flags": ["sale"]}},
    {"id": "let", "rank": "mixed", "text": "The mill is let.", "needs": {"flags": ["lease"]}},
    {"id": "saved", "rank": "best", "text": "The mill turns again."},
]
CLOCK = [
    {"id": f"step-{n}", "minutes": 100 * n, "sign": f"The bell strikes {n}."} for n in (1, 2, 3)
]


def mill(rules="realms", *rooms, **adventure):
    """Six rooms in a row, which look as if they had been generated."""
    rooms = [*rooms, *[{}] * 6][:6]
    story = {"hook": "The mill has stopped.", "task": "Start it.", "endings": ENDINGS}
    story |= {"clock": CLOCK, **adventure.pop("story", {})}
    return row(
        *({"scenes": [f"test/{n}"]} | room for n, room in enumerate(rooms)),
        rules=rules,
        party=small(rules).party,
        story=story,
        **adventure,
    )


def campaign_of(adventure, seed=1, sites=6, **region):
    """Each of its sites is that adventure."""
    campaign = regions.founded("Saga", adventure.rules, seed, sites=sites)
    kept, endings = packing.packed(adventure), tuple(ending["id"] for ending in ENDINGS)
    places = tuple(replace(s, kept=kept, endings=endings) for s in campaign.region.sites)
    return replace(campaign, region=replace(campaign.region, sites=places, **region))


def with_site(campaign, number=0, **changes):
    site = replace(campaign.region.sites[number], **changes)
    return replace(campaign, region=campaign.region.with_site(site))


def adventure_at(campaign, site=None):
    site = campaign.region.jobs[0] if site is None else campaign.region.sites[site]
    adventure = packing.adventure_of(site)
    sheets = tuple(map(dict, campaign.roster)) or adventure.party
    return outings.dressed(adventure.model_copy(update={"party": sheets}), campaign, site)


def recorded(campaign, ending, site=None, **evening):
    adventure, game = adventure_at(campaign, site), f"evening-{len(campaign.chapters)}"
    return paper.recorded(campaign, adventure, paper.Evening(ending, **evening), game)


class Outing:
    """A campaign's next game, played by its options' ids and by the referee's word."""

    def __init__(self, campaign, site=None, **options):
        self.campaign = campaign
        self.play = begin(adventure_at(campaign, site), 1, campaign=campaign, **options)
        self.lines = []

    @property
    def state(self):
        return self.play.delve.state

    @property
    def told(self):
        self.lines += (entry.plain() for entry in self.play.collect() if entry.reaches(SOLO))
        return "\n".join(self.lines)

    @property
    def options(self):
        return {choice.id: choice for choice in self.play.prompt().choices}

    def choose(self, *starts):
        for start in starts:
            self.play.choose(next(option for option in self.options if start in option))
        return self

    def rule(self, do, **fields):
        self.play.rule(json.dumps({"do": do, **fields}))
        while self.play.runner.questions:
            self.play.choose(next(iter(self.options)))
        return self

    def kill(self, hero_id):
        """As the rules do it. A referee's word leaves no body and no legacy."""
        delve = self.play.delve
        death = Move("death", "death", act=party.bury, args=(delve.hero(hero_id),))
        Runner(CRAWL, delve, Progress("1"), disposable=True).take(death)
        return self

    def to_the_door(self):
        """Past whoever is on the road."""
        self.choose("set-out")
        while self.state.visitor:
            self.rule("overcome", id=self.state.visitor)
        return self

    def ended(self, ending="won"):
        self.rule("end", ending=ending)
        return self.concluded()

    def concluded(self):
        game = f"game-{len(self.campaign.chapters)}"
        return aftermath.concluded(self.campaign, self.play.delve, game)
