"""What a campaign has added: the talk in town, the road, and how late the party comes."""

from collections.abc import Iterator

from undercroft import english
from undercroft.adventure.outing import Favour, Outing
from undercroft.render.key.phrasing import Phrasing
from undercroft.render.key.runs import area, bold, sentence, told
from undercroft.render.key.structure import Bullet, Section

OUTING = "From the campaign"


def section(phrasing: Phrasing) -> Section:
    outing = phrasing.site.adventure.outing
    return Section(OUTING, bullets=tuple(_bullets(phrasing, outing)) if outing else ())


def _bullets(phrasing: Phrasing, outing: Outing) -> Iterator[Bullet]:
    line, money = phrasing.line, phrasing.reference.money
    if outing.news:
        news = tuple(line(told(remark.text)) for remark in outing.news)
        yield Bullet(line(bold("Before the hook.")), details=news)
    if favours := [_favour(phrasing, favour) for favour in outing.favours]:
        yield Bullet(line(bold("They set out with"), f"{english.listed(favours)}."))
    for one in outing.neighbours:
        offer = f"Has {one.offer}{f', for {money(one.price)}' * bool(one.sells)}." * bool(one.offer)
        talk = (told(remark.text) for remark in one.says)
        yield Bullet(line(sentence(bold(english.capital(one.name)), f", {one.role}"), *talk, offer))
    if outing.days:
        days = f"{english.counted(outing.days, 'day')}, with a ration a day each."
        met = [phrasing.site.groups[g].name for g in outing.meetings if g in phrasing.site.groups]
        meets = f"They meet {english.listed(met, 'and then')}." * bool(met)
        yield Bullet(line(bold("The road."), days, told(outing.road), meets))
    if outing.arrival or outing.head_start:
        late = f"The clock starts at {english.duration(outing.head_start)}." * bool(
            outing.head_start
        )
        yield Bullet(line(bold("At the door."), *map(told, outing.arrival), late), "event")
    if outing.halt:
        prices = f"Provisions cost {outing.prices}%, and finds fetch {outing.fetches}%."
        usual = outing.prices == outing.fetches == 100
        yield Bullet(line(bold(outing.halt), "serves for trips to town.", prices * (not usual)))
    if outing.portal:
        way = f"leads on to the site {outing.beyond}, for a party that does not turn back."
        yield Bullet(line(bold("The way out of"), area(outing.portal), way))


def _favour(phrasing: Phrasing, favour: Favour) -> str:
    return {
        "rations": f"{english.counted(favour.amount, 'day')} of food each",
        "torches": english.counted(favour.amount, "torch", "torches"),
        "coins": phrasing.reference.money(favour.amount),
        "map": "a map of the first five rooms",
        "tip": "word of the nearest dangers",
        "edge": "an edge in the last room",
        "cure": "all sickness cured",
        "tool": favour.name,
    }[favour.kind]
