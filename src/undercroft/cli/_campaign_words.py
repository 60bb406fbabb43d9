"""A campaign, and its playtest, as the terminal prints them."""

import shlex
from typing import TYPE_CHECKING

from undercroft import english

if TYPE_CHECKING:
    from undercroft.crawl.campaign import Campaign
    from undercroft.playtesting.campaigns import CampaignReport


def tell(told: "Campaign", *, referee: bool = False) -> None:
    from undercroft.region.almanac import almanac

    known = almanac(told, referee=referee)
    say(f"{known.name}: {known.region}, day {known.day}. {known.market}")
    say(f"{english.listed(name for name, _ in known.party) or 'A new party'}, with {known.purse}.")
    for text in dict.fromkeys((*known.news, *known.thread, *known.secrets)):
        say(f"  {text}")
    print("\nSites:")
    for site in known.sites:
        say(
            f"  {site.number}. {site.name} ({site.id}): {site.state}. {site.journey} {site.urgency}"
        )
        endings = f"Endings: {', '.join(site.place.endings)}" * (referee and site.state != "done")
        for text in filter(None, (site.asked, site.outcome, site.left_there, endings)):
            say(f"       {text}")
    say(f"\nThe people of {known.town}:")
    for person in known.people:
        say(f"  {person.name}, {person.role}: {person.attitude if person.alive else 'dead'}")
    for grave in known.graves:
        say(f"  † {grave}")
    print("\nThe base:")
    for offer in known.offers:
        say(f"  {offer.id} ({'owned' if offer.owned else offer.cost}): {offer.does}")
    for job in known.jobs[:1]:
        say(f"\nTo set out: undercroft play --campaign {shlex.quote(known.name)} --site {job.id}")


def tell_playtest(played: "Campaign", found: "CampaignReport", bot: str) -> None:
    from undercroft.api import regions
    from undercroft.crawl.protocol.ruleset import find_ruleset

    count, share = english.counted(found.runs, "campaign"), found.finished / found.runs
    say(f"{regions.region_of(played).name}: {count} by the {bot} bot")
    print(f"Reached the end: {found.finished} ({share:.0%}), {found.all_survived} with no death")
    print(f"Wiped out: {found.wiped_out}. Gave up: {found.gave_up}. Stalled: {found.stalled}")
    print(f"Deaths in a campaign: {found.deaths}")
    print("Endings: " + ", ".join(f"{count} {rank}" for rank, count in found.endings.items()))
    if found.finished:
        wealth = find_ruleset(played.rules).reference.money(round(found.wealth or 0))
        print(f"At the end (medians): level {found.level:g}, {wealth}, {found.days:g} days")
        print(f"Came to the last site ahead of the opponent: {found.foiled}")
    if found.deadliest:
        say(f"The site that ends most: {found.deadliest} ({found.ended_at[found.deadliest]})")


def say(text: str) -> None:
    print(english.printable(text).rstrip())
