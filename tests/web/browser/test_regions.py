"""A campaign's page, by its own buttons."""

import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from tests.region.regions import campaign_of, mill
from tests.region.test_remembering import priest_dies, robbers
from tests.web.browser.hands import eventually, press, table_of
from tests.web.browser.test_accessibility import audit
from tests.web.browser.test_campaigns import give_up, go_on

pytestmark = pytest.mark.browser


def opened(server, visit, campaign, **options):
    server.library.keep_campaign(campaign)
    page = visit(**options)
    page.get_by_role("link", name=campaign.name, exact=True).click()
    return page


def test_a_region_is_made_and_its_party_gathered_as_it_first_sets_out(server, visit):
    page = visit()
    press(page, "Begin a campaign")
    page.get_by_label("Sites").fill("5")
    page.get_by_label("Make our own characters").check()
    press(page, "Make the region")
    expect(page.get_by_role("button", name="Set out for")).to_have_count(3)
    (saved,) = server.library.listing("campaign")
    region = server.library.campaign(saved.key).region
    assert (saved.name, len(region.sites)) == (region.name, 5)
    expect(page.locator("main")).not_to_contain_text(region.sites[3].name)

    table = go_on(server, page, f"Set out for {region.sites[1].name}")
    assert table.play.site.adventure.story.id == region.sites[1].story
    page.locator('#choices button[data-option="ready-made"]').click()
    press(page, "Call on somebody")
    press(page, region.people[0].name)
    expect(page.locator("#journal")).to_contain_text(region.town)
    page.get_by_role("link", name="Region").click()
    expect(page.get_by_role("img", name="Map")).to_be_visible()


def test_a_referee_records_an_evening_builds_and_prints(server, visit):
    cast = [{"id": "hugh", "name": "Black Hugh", "group": "gang"}]
    campaign = campaign_of(mill("realms", {}, {"groups": [robbers()]}, story={"cast": cast}))
    site, victim = campaign.region.sites[0], campaign.roster[1]["name"]
    page = opened(server, visit, campaign, phone=True)
    audit(page)
    page.get_by_role("link", name="Referee’s view").click()
    press(page, f"Record an evening at {site.name}")
    form = page.locator("dialog[open]")
    form.get_by_label("saved").check()
    form.get_by_label(victim).check()
    form.get_by_label("Spared").fill("hugh, ")
    form.get_by_label("Loot").fill("900")
    form.get_by_label("Note").fill("<i>Hugh</i> is the spy.")
    audit(page)
    form.get_by_role("button", name="Record it").click()
    expect(page.get_by_label("The chronicle")).to_contain_text("<i>Hugh</i> is the spy.")
    after = server.library.campaign("saga")
    assert (after.region.sites[0].ending, after.chapters[0].fallen) == ("saved", (victim,))
    assert [back.name for back in after.region.comebacks] == ["Black Hugh"]

    press(page, "Buy a larder")
    eventually(page, lambda: server.library.campaign("saga").region.owned == ("larder",))
    expect(page.get_by_label("The base")).to_contain_text("yours")
    page.get_by_role("link", name="Hide the secrets").click()
    expect(page.get_by_label("The chronicle")).not_to_contain_text("spy")
    page.get_by_label("format").select_option("html")
    for role, name in (("link", "Export the chronicle"), ("button", "Print the gazetteer")):
        with page.expect_download() as download:
            page.get_by_role(role, name=name).click()
        text = download.value.path().read_text("utf-8")
        assert ("The mill turns again." in text, "spy" in text) == (True, False)


def test_a_referee_places_an_adventure_and_prepares_a_site(server, visit, goblins):
    key = server.library.add_adventure(goblins)
    campaign = campaign_of(mill())
    page = opened(server, visit, campaign)
    page.get_by_role("link", name="Referee’s view").click()
    press(page, "Place it")
    expect(page.get_by_label("Jobs")).to_contain_text(f"7. {goblins.title}")
    assert server.library.campaign("saga").region.sites[6].shelved == key
    press(page, f"Prepare {campaign.region.sites[4].name}")
    page.wait_for_url("**/adventures/*")
    shelved = server.library.campaign("saga").region.sites[4].shelved
    server.library.rename("adventure", shelved, "Renamed by its referee")
    assert page.url.endswith(shelved)
    assert "Renamed" in server.library.shelved(shelved).title


def test_the_party_goes_back_for_a_legacy_and_at_last_goes_further_afield(server, visit):
    campaign, name = priest_dies("won")
    sites = tuple(replace(site, known=1, rank="best") for site in campaign.region.sites)
    page = opened(server, visit, replace(campaign, region=replace(campaign.region, sites=sites)))
    press(page, "Go back for it")
    expect(page.get_by_label("The chronicle")).to_contain_text("went back to")
    go_on(server, page, "An adventure further afield")
    expect(page.locator("#journal")).to_contain_text(f"Saint {name}")


def test_a_hosted_table_goes_from_site_to_site_and_its_guests_see_no_secrets(server, visit):
    campaign = campaign_of(mill())
    host, sites = opened(server, visit, campaign), campaign.region.sites
    host.get_by_label("Open the table").check()
    first = go_on(server, host, f"Set out for {sites[0].name}")
    guest = visit(f"{server.url}/games/{first.game.key}?invitation={first.seating.invitation}")
    guest.get_by_label("Your name").fill("Mira")
    press(guest, "Take a seat")
    press(guest, f"Play {campaign.roster[0]['name']}")
    host.keyboard.press("Escape")
    host.get_by_role("link", name="front page").click()
    host.get_by_role("link", name="Saga", exact=True).click()
    host.get_by_role("link", name="Resume").click()
    table_of(server, host)
    give_up(server, host)

    guest.get_by_role("link", name="See what came of it").click()
    expect(guest.get_by_label("Jobs")).to_contain_text("half done")
    expect(guest.locator("main form")).to_have_count(0)
    assert sites[5].name not in guest.content()
    assert guest.request.get(f"{server.url}/campaigns/saga?referee=true").status == 403
    host.get_by_role("link", name="Home, and the next job").click()
    second = go_on(server, host, f"Set out for {sites[1].name}")
    guest.get_by_role("link", name="Back to the table").click()
    guest.wait_for_url(re.compile(f"/games/{second.game.key}"))
    expect(guest.locator(".mine")).to_contain_text(campaign.roster[0]["name"])
