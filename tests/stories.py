"""Adventures that act: a small mystery with all the parts of a story, or any other set astir."""

from tests.crawl.pluck_scenes import do, lurkers, thing
from tests.scenes import row
from undercroft.adventure.parts import replaced
from undercroft.adventure.site import Site
from undercroft.adventure.story import ClockStep

SUSPECTS = {"cook": "The cook did it.", "abbot": "The abbot did it.", "rats": "The rats did it."}


def mystery(truth="cook", *, story=None, second=None, **fields):
    """Room 2 and room 4 each hold evidence that clears one suspect. The task is in room 3."""
    first, other = (suspect for suspect in SUSPECTS if suspect != truth)
    clues = [
        {"id": "ash", "kind": "secret", "text": f"Ash clears the {first}.", "fits": [truth, other]},
        {"id": "wax", "kind": "secret", "text": f"Wax clears the {other}.", "fits": [truth, first]},
        {"id": "the-secret", "kind": "lore", "text": "Now you know."},
    ]
    gain, price = do("learn", clue="the-secret"), do("time", minutes=30)
    conclusions = [
        {
            "id": suspect,
            "text": text,
            "effects": [gain if suspect == truth else price],
        }
        for suspect, text in SUSPECTS.items()
    ]
    clean = {"clues": ["the-secret"], "unless": ["mistaken", "dusk"], "living": ["g"]}
    whole = {
        "id": "relic",
        "shape": "mystery",
        "situation": "The relic is gone.",
        "question": "Who took it?",
        "truth": truth,
        "conclusions": conclusions,
        "cast": [{"id": "nan", "name": "Nan", "role": "the porter", "area": "2", "group": "g"}],
        "clock": [{"id": "dusk", "name": "dusk", "minutes": 600, "sign": "The light fails."}],
        "endings": [
            {"id": "cleared", "rank": "best", "text": "All is well.", "needs": clean},
            {"id": "muddle", "rank": "poor", "text": "Nobody is sure."},
        ],
    }

    def evidence(clue):
        return {"triggers": [{"id": clue, "on": "enter", "effects": [do("learn", clue=clue)]}]}

    task = thing("bell", kind="goal", approaches=[{"label": "Ring", "success": [do("goal")]}])
    rooms = (
        {},
        evidence("ash") | {"groups": [lurkers(attitude="friendly")]} | (second or {}),
        {"features": [task]},
        evidence("wax"),
        {},
    )
    return row(*rooms, goal="3", **{"clues": clues, "story": whole | (story or {})} | fields)


def astir(adventure, steps=(120, 300, 540, 840)):
    """Any adventure with a clock and a patrol, and with half of its other foes answering noise."""
    site, changed = Site(adventure), []
    foes = [
        group
        for area in adventure.areas
        for group in area.groups
        if group.attitude == "hostile" and group.threat in ("weaker", "equal")
        if not (group.hidden or group.guards or area.id == adventure.goal)
    ]
    for place, group in enumerate(foes):
        near = (area for area, _ in site.walks.outward(site.home[group.id]))
        rooms = [
            area for area in near if site.areas[area].kind == "room" and area != adventure.goal
        ]
        fields = {"answers": place % 2 == 1} if place else {"round": tuple(rooms[:4])}
        changed.append(group.model_copy(update=fields))
    clock = tuple(ClockStep(id=f"bell-{n}", minutes=n, sign="A bell tolls.") for n in steps)
    story = adventure.story.model_copy(update={"clock": clock})
    return replaced(adventure, *changed).model_copy(update={"story": story})
