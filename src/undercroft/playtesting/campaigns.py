"""A bot plays a whole campaign: it chooses the jobs, spends the money, and plays each site."""

from collections import Counter
from collections.abc import Callable, Sequence
from statistics import median
from typing import Literal, NamedTuple

from undercroft.adventure.model import Adventure
from undercroft.crawl.campaign import Campaign
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.crawl.region import Place, Region
from undercroft.crawl.view import View
from undercroft.engine.streams import Stream
from undercroft.playtesting.bot import Bot
from undercroft.playtesting.following import BotName
from undercroft.playtesting.runs import bot_runner, play_out
from undercroft.region import aftermath, base, days, outings, thread

Fate = Literal["finished", "wiped out", "gave up", "stalled"]
Stock = Callable[[Campaign, Place], Adventure]
_TRIES = 3
"""At one site, before the party gives the campaign up."""
_WISHES = ("larder", "mounts", "watchtower", "maproom", "infirmary", "wagon", "stronghold")


class CampaignRun(NamedTuple):
    fate: Fate
    site: str
    """The name of the last that it played."""
    stories: tuple[str, ...]
    """Of the sites that it finished."""
    ranks: tuple[str, ...]
    deaths: int
    level: int
    wealth: int
    """Coins and goods in hand, and what it has spent on its base."""
    days: int
    foiled: bool
    """It came to the last site ahead of the opponent."""


def play_campaign(
    campaign: Campaign, stock: Stock, style: BotName, seed: str
) -> tuple[CampaignRun, Campaign]:
    rules, tries, spent = find_ruleset(campaign.rules), Counter[str](), 0
    fate: Fate = "finished"
    assert campaign.region
    region, site, level = campaign.region, None, 1
    done_before, graves, start = {s.id for s in region.sites if s.rank}, region.graves, region.day
    while fate == "finished" and region.jobs:
        site = _most_pressing(region)
        tries[site.id] += 1
        number = len(campaign.chapters)
        bot = Bot(rules.tactics, style, Stream(seed, number, "bot"))
        runner = bot_runner(
            outings.delve_for(stock(campaign, site), campaign), bot, f"{seed}/{number}"
        )
        bot.take_up(View(runner.world))
        play_out(runner, bot)
        delve = runner.world
        level = rules.characters.level(delve.living() or delve.state.heroes)
        if not delve.state.over:
            fate = "stalled"
            break
        campaign = aftermath.concluded(campaign, delve, f"{seed}/{number}")
        if not campaign.roster:
            fate = "wiped out"
        elif delve.state.over != "won" and tries[site.id] >= _TRIES:
            fate = "gave up"
        coins = campaign.supplies.coins
        campaign = _shopping(campaign)
        spent += coins - campaign.supplies.coins
        assert campaign.region
        region = campaign.region
    done = [s for s in region.sites if s.rank and s.id not in done_before]
    run = CampaignRun(
        fate,
        site.name if site else "",
        tuple(s.story for s in done),
        tuple(s.rank for s in done if s.rank),
        len(region.graves) - len(graves),
        level,
        campaign.supplies.coins + sum(item.value for item in campaign.pack) + spent,
        region.day - start,
        fate == "finished" and thread.score(region).winning,
    )
    return run, campaign


def _most_pressing(region: Region) -> Place:
    """The last site is left to the last."""
    return min(region.jobs, key=lambda site: (site.last, days.worsens_on(region, site) or 10**9))


def _shopping(campaign: Campaign) -> Campaign:
    """It never spends more than half of what it has."""
    for wish in _WISHES:
        assert campaign.region
        offer = next(offer for offer in base.offers(campaign, campaign.region) if offer.id == wish)
        if not (offer.owned or offer.lacks) and 2 * offer.price <= campaign.supplies.coins:
            campaign = base.bought(campaign, campaign.region, wish)
    return campaign


class CampaignReport(NamedTuple):
    runs: int
    finished: int
    wiped_out: int
    gave_up: int
    stalled: int
    all_survived: int
    foiled: int
    deaths: float
    """The mean, in a campaign."""
    level: float | None
    wealth: float | None
    days: float | None
    """These three are medians, of the parties that finished."""
    endings: dict[str, int]
    ended_at: dict[str, int]
    """For each site, the campaigns that it cut short, the most first."""
    deadliest: str | None


def report(runs: Sequence[CampaignRun]) -> CampaignReport:
    fates, through = Counter(run.fate for run in runs), [r for r in runs if r.fate == "finished"]
    ended = dict(Counter(run.site for run in runs if run.fate != "finished").most_common())
    ranks = Counter(rank for run in runs for rank in run.ranks)
    return CampaignReport(
        len(runs),
        fates["finished"],
        fates["wiped out"],
        fates["gave up"],
        fates["stalled"],
        sum(not run.deaths for run in through),
        sum(run.foiled for run in runs),
        round(sum(run.deaths for run in runs) / len(runs), 2),
        median(run.level for run in through) if through else None,
        median(run.wealth for run in through) if through else None,
        median(run.days for run in through) if through else None,
        {rank: ranks[rank] for rank in ("best", "mixed", "poor")},
        ended,
        next(iter(ended), None),
    )
