"""Having bots play a campaign to its end."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial

from undercroft.api import regions, testing
from undercroft.crawl import codec
from undercroft.crawl.campaign import Campaign
from undercroft.errors import OptionError
from undercroft.playtesting import workers as pool
from undercroft.playtesting.campaigns import CampaignReport, CampaignRun, play_campaign, report
from undercroft.playtesting.following import BotName


def playtest(
    campaign: Campaign,
    runs: int = 20,
    bot: str = "careful",
    seed: int | str = 1,
    workers: int = 1,
    progress: Callable[[float], object] = lambda share: None,
) -> CampaignReport:
    """From where it stands, with its own party. The sites are stocked, but not tuned."""
    testing.check_counts(runs, workers)
    if not regions.region_of(campaign).jobs:
        raise OptionError(f"The campaign {campaign.name!r} has no site left to play.")
    one = partial(_run, codec.to_json(campaign), testing.bot_called(bot))
    seeds, played = [f"{seed}/{number}" for number in range(1, runs + 1)], []
    with pool.pool(min(workers, runs)) if min(workers, runs) > 1 else nullcontext() as executor:
        for run in executor.map(one, seeds) if executor else map(one, seeds):
            played.append(run)
            progress(len(played) / runs)
    return report(played)


def _run(campaign: bytes, style: BotName, seed: str) -> CampaignRun:
    return play_campaign(codec.from_json(campaign, Campaign), regions.adventure_for, style, seed)[0]
