"""Exported campaigns whose regions have a history, and all that is done with one that gets in."""

import base64
import json
import zlib
from contextlib import suppress
from functools import cache
from typing import get_args
from xml.etree import ElementTree

from msgspec.structs import asdict, replace

from tests.bad_input.mutation import damaged_json, slots
from tests.region.regions import ENDINGS, campaign_of, mill, recorded
from tests.store.spoiling import wander
from undercroft import UndercroftError
from undercroft.api import gazetteers, homebrew, regions
from undercroft.api.playing import begin
from undercroft.crawl import codec
from undercroft.crawl.protocol.ruleset import ruleset_names
from undercroft.crawl.region import Comeback, DeedKind, Reason, Record
from undercroft.region import almanac, base, lore, packing, paper
from undercroft.render.region_map import region_svg
from undercroft.store import campaigns

_PACKED = ("world", "annals", "packs")
_ENDINGS = [*(ending["id"] for ending in ENDINGS), "withdrew", "lost"]


@cache
def _stages(rules):
    """One that is new, and the same after each of some evenings, as its file spells it out."""
    stages = [campaign_of(mill(rules), sites=4)]
    for ending in ("saved", "withdrew", "burnt", "lost", "sold"):
        campaign = stages[-1]
        died = [sheet["name"] for sheet in campaign.roster[:1]]
        stages.append(recorded(campaign, ending, died=died, loot=9_000, note="It rained."))
    region = stages[3].region
    back = Comeback("spared", "Hob", region.sites[0].name, "outlaws", "thief", "thieves")
    region = replace(
        region, comebacks=(back,), annals=zlib.compress(codec.to_json(region.chronicle))
    )
    region = packing.with_packs(
        region, {"mine": [("mine.csv", homebrew.example()["monsters.csv"])]}
    )
    stages += (replace(stages[3], region=region), regions.founded("Saga", rules, 2, sites=3))
    return [
        json.loads(campaigns.to_json(stage)) | {"region": _spelt_out(stage.region)}
        for stage in stages
    ]


def _spelt_out(value, name=""):
    """With the defaults that a file leaves out, and unpacked, so that the damage can reach them."""
    if isinstance(value, Record):
        return {key: _spelt_out(inner, key) for key, inner in asdict(value).items()}
    if isinstance(value, tuple):
        return [_spelt_out(inner) for inner in value]
    if name in _PACKED and value:
        return json.loads(zlib.decompress(value))
    return json.loads(codec.to_json(value))


def _rewrite_history(random, region):
    """With values that are each lawful, though no campaign would come to them together."""
    sites, people = ([part["id"] for part in region[kind]] for kind in ("sites", "people"))
    lawful = {
        "kind": get_args(DeedKind),
        "why": get_args(Reason),
        "road": ["mended", "broken", "beset"],
        "rank": [None, "best", "mixed", "poor"],
        "known": [0, 1, 10**7],
        "day": [0, 900_000, 10**7],
        "keeps": [0, 1],
        "beyond": sites,
        "patron": people,
        "owned": [random.sample(sorted(lore.works()), 3), sorted(lore.works())],
        "thread": sorted(lore.threads()),
        "part": sorted(lore.people()),
        "change": sorted(lore.changes()),
        "epilogue": ["It is over."],
        **dict.fromkeys(("last", "alive", "token", "river"), (True, False)),
        **dict.fromkeys(("foes", "people", "deeds", "endings", "chronicle"), ([],)),
    }
    for name in random.sample(sorted(lawful), random.choice([1, 2, 5])):
        share = random.choice([0.3, 1])
        for path, parent, key in list(slots(region)):
            apart = name == "kind" and path[0] != "deeds"
            if key == name and not apart and random.random() < share:
                parent[key] = random.choice(lawful[name])


def damaged_region(random):
    data = random.choice(_stages(random.choice(ruleset_names())))
    region = damaged_json(random, json.dumps(data["region"]), _rewrite_history)
    with suppress(ValueError, TypeError):  # Broken JSON is left as it is.
        parsed = json.loads(region)
        for _, parent, key in list(slots(parsed)):
            if key in _PACKED and isinstance(parent[key], dict | list):
                packed = zlib.compress(json.dumps(parent[key]).encode())
                parent[key] = base64.b64encode(packed).decode()
        region = json.dumps(parsed)
    return json.dumps(data | {"region": "?"}).replace('"region": "?"', f'"region": {region}')


def read_campaign(text):
    return campaigns.parse(text, "input")


def use_campaign(campaign, random):
    """It can be shown. What is done with it may be refused, and otherwise can be exported again."""
    region, referee = campaign.region, random.random() < 0.5
    json.dumps(almanac.facts(campaign), allow_nan=False)
    almanac.almanac(campaign, referee=referee)
    ElementTree.fromstring(region_svg(region, referee=referee))
    after = campaign
    with suppress(UndercroftError):
        match random.randrange(8) if region.jobs else 0:
            case 0:
                gazetteers.export(campaign, random.choice(["md", "html"]), player=True)
                after = base.bought(campaign, region, random.choice(sorted(lore.works())))
            case 1:
                after = base.fetched(campaign, region, random.choice(region.sites))
            case 2:
                adventure = regions.adventure_for(campaign, random.choice(region.jobs))
                wander(begin(adventure, 1, campaign=campaign), random)
            case _:
                adventure = regions.adventure_for(campaign, random.choice(region.jobs))
                evening = paper.Evening(random.choice(_ENDINGS))
                after = paper.recorded(campaign, adventure, evening, "next")
    almanac.almanac(read_campaign(campaigns.to_json(after)), referee=not referee)
