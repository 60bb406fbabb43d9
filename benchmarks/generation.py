"""Hold many generated adventures to the guarantees, and measure them across seeds.

uv run python benchmarks/generation.py --seeds 20000 --sample 400
"""

import argparse
import re
from collections import defaultdict
from itertools import combinations
from statistics import mean

import networkx as nx

import undercroft
from undercroft.adventure.proof import prove
from undercroft.adventure.removing import given
from undercroft.adventure.site import Site, effects_in
from undercroft.adventure.vocabulary import BANDS
from undercroft.content import bundled
from undercroft.content.theme_content import content_for
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.engine.streams import Stream
from undercroft.generator.layouts import LAYOUTS

THREATS = {"weaker": 1, "equal": 2, "stronger": 3}
GENERAL_SLOTS = {"/", "here", "price", "person", "group", "others", "creature", "creatures", "name"}
NUMBERS = r"\b(?:an?|another|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\d+)\b"


def varied(seed):
    """Options across every layout, rule set and size, with the weakest and strongest parties."""
    stream = Stream("benchmark", seed)
    rules = stream.pick(ruleset_names())
    top = find_ruleset(rules).characters.highest_level
    rooms = stream.weighted([1, 2, 3, 5, 8, 12, None, 30, 60], [3, 3, 6, 20, 25, 25, 15, 2, 1])
    return {
        "rules": rules,
        "seed": seed,
        "layout": stream.pick(LAYOUTS),
        "rooms": rooms,
        "floors": stream.weighted([1, 2, 4], [88, 10, 2]),
        "party_size": stream.weighted([4, 1, 8], [80, 10, 10]),
        "level": stream.weighted([1, top], [85, 15]),
        "difficulty": stream.pick(["easy", "fair", "hard", "deadly"]),
    }


def guarantees(first, count):
    faulty = 0
    for seed in range(first, first + count):
        options = varied(seed)
        # The generator proves all that it makes, and keeps any fault among the warnings.
        adventure = undercroft.generate(**options)
        if adventure.warnings and (faults := prove(adventure).faults):
            faulty += 1
            print(f"  {options}: {faults[0]}", flush=True)
    print(f"Seeds {first:,} to {first + count - 1:,}: {faulty} broke a guarantee.")
    return faulty


def room_graph(site):
    """Rooms, joined where a door or a passage leads from one to the other."""
    graph = nx.Graph((link.a, link.b) for link in site.adventure.links)
    graph.add_nodes_from(site.areas)
    return graph


def long_loops(site):
    cycles = nx.minimum_cycle_basis(room_graph(site))
    return sum(sum(site.areas[a].kind == "room" for a in cycle) >= 4 for cycle in cycles)


def hardest_fight(area):
    """Foes that are meant to be avoided do not count."""
    return max((THREATS.get(group.threat, 0) for group in area.groups if group.reason), default=0)


def hardest_test(area):
    owners = [f for f in area.features if f.kind in ("obstacle", "trap", "goal")]
    tests = [way.test for owner in owners for way in owner.approaches if way.test]
    tests += (group.parley for group in area.groups if group.parley)
    return max((BANDS.index(test.band) for test in tests), default=0)


def is_hardest(goal, rooms):
    """A fight is set beside the other fights, and a test or a parley beside the other tests."""
    return any(
        0 < measure(goal) >= max(map(measure, rooms)) for measure in (hardest_fight, hardest_test)
    )


def gives(area):
    kinds = {effect.do for effects in effects_in(area) for effect in effects}
    return bool(kinds & {"gain", "learn", "join", "map", "heal"})


def is_tied(area, adventure, content):
    """It names the cast, a faction or another room, or holds a faction, a key or a clue."""
    scenes = [content.cards[scene].scene for scene in area.scenes]
    found = any(not thing.startswith(f"{area.id}-") for thing in given(area.features))
    named = any(s.slots - GENERAL_SLOTS - {"place"} or s.verbs & {"tip", "clue"} for s in scenes)
    return found or named or any(group.faction for group in area.groups)


def has_all_six(site):
    groups, features = [g for a in site.adventure.areas for g in a.groups], site.features.values()
    return all(
        (
            any(e.do == "gain" for a in site.adventure.areas for es in effects_in(a) for e in es),
            any(g.threat != "overwhelming" and g.reason for g in groups),
            any(g.threat in ("stronger", "overwhelming") and g.reason for g in groups),
            any(g.greeting and g.approaches for g in groups),
            any(f.kind in ("curiosity", "container") and f.approaches for f in features),
            any(f.hidden or f.on_search for f in features),
        )
    )


def sentences(adventure):
    """Those read aloud in rooms, with names, creatures and numbers blanked."""
    groups = [group for area in adventure.areas for group in area.groups]
    names = {*adventure.story.names.values(), *(f.name for f in adventure.factions)}
    names |= {faction.leader for faction in adventure.factions}
    names |= {group.leader for group in groups} | {person.name for person in adventure.people}
    names |= {word for g in groups for kind in g.members for word in (kind.singular, kind.plural)}
    pattern = "|".join(re.escape(name.lower()) for name in sorted(names, key=len)[::-1] if name)
    found = []
    for area in adventure.areas:
        if area.kind == "room":
            text = re.sub(rf"\b(?:{pattern})\b|{NUMBERS}", "_", area.read_aloud.lower())
            # "A rat comes" and "three rats come" are the same sentence.
            text = re.sub(r"e?s\b", "", re.sub(r"\b(?:is|are|has|have|its|their)\b", "_", text))
            found += re.split(r"(?<=[.!?])”? ", text)
    return found


def survey(adventure, tally):
    site, content = Site(adventure), content_for(adventure.theme)
    rooms = [area for area in adventure.areas if area.kind == "room"]
    graph, layout = room_graph(site), adventure.floors[0].layout
    if layout in ("rooms", "caves"):
        tally["loops"].append(long_loops(site))
        tally["looped rooms"].append(len(rooms))
    walk = nx.DiGraph(graph)
    depth = nx.shortest_path_length(
        walk, adventure.entrance, weight=lambda _, b, __: site.areas[b].kind == "room"
    )
    deeper = sum(depth[room.id] > depth[adventure.goal] for room in rooms)
    tally["deep"].append(deeper < len(rooms) / 3)
    tally["hardest"].append(is_hardest(site.areas[adventure.goal], rooms))
    secrets = {clue.id for clue in adventure.clues if clue.kind == "secret"}
    homes = {
        effect.clue: area.id
        for area in adventure.areas
        for feature in area.features
        for effect in (*feature.on_search, *feature.reward)
        if effect.do == "learn" and effect.clue in secrets
    }
    stashed = set(homes.values())
    tally["clues"].append(len(secrets) == len(homes) == len(stashed) == 3)
    factions = adventure.factions
    tally["factions"].append(
        len(factions) in (2, 3)
        and all(f.leader and f.want and f.territory and f.quarrel for f in factions)
        and any(f.bargains and f.court for f in factions)
    )
    for area in adventure.areas:
        for group in area.groups:
            own = any(scene.startswith(f"{adventure.theme}/") for scene in area.scenes[-1:])
            tally["native"].append(bool(group.faction) or group.folk in content.theme.folk or own)
        exits = [link for link in site.exits(area.id) if not link.secret]
        if len(exits) >= 3:
            hints = [link.hints[link.a != area.id] for link in exits]
            tally["forks"].append(all(hints) and len(set(hints)) == len(hints))
        if len(site.links_at[area.id]) == 1 and area.id not in (*site.ways_out, adventure.goal):
            tally["dead ends"].append(gives(area))
    tally["tied"] += (is_tied(room, adventure, content) for room in rooms)
    tally["six"].append(has_all_six(site))
    tally["words"] += (len(room.read_aloud.split()) for room in rooms)


def overlap(theme, seeds):
    told = [
        sentences(undercroft.generate(theme=theme, seed=f"pair {seed}", rooms=12))
        for seed in range(seeds)
    ]
    return mean(sum(line in set(b) for line in a) / len(a) for a, b in combinations(told, 2))


def table(sample):
    tally = defaultdict(list)
    for seed in range(sample):
        stream = Stream("table", seed)
        options = {"rules": stream.pick(ruleset_names()), "layout": stream.pick(LAYOUTS)}
        survey(undercroft.generate(seed=seed, rooms=stream.between(12, 25), **options), tally)
    shared = {theme: overlap(theme, max(4, sample // 20)) for theme in bundled.theme_names()}
    spacing, longest = sum(tally["looped rooms"]) / sum(tally["loops"]), max(tally["words"])
    rows = [("Rooms to each loop of four or more", f"{spacing:.1f}", "6 to 8", 6 <= spacing <= 8)]
    for name, key, aim in (
        ("The goal is in the deepest third", "deep", 1),
        ("No encounter is harder than the last", "hardest", 1),
        ("Three clues, in different rooms", "clues", 1),
        ("Two or three whole factions, and one bargains", "factions", 1),
        ("Groups of a faction or of the theme", "native", 0.7),
        ("Rooms tied to the history, a faction or another room", "tied", 0.6),
        ("Forks whose exits give different hints", "forks", 0.8),
        ("Dead ends with a reward, a clue or a person", "dead ends", 0.8),
        ("Something to take, beat, flee, talk to, tinker with and miss", "six", 1),
    ):
        share = mean(tally[key])
        rows.append((name, f"{share:.1%}", f"{aim:.0%}", share >= aim))
    rows.append(("Words in the longest read-aloud text", str(longest), "under 60", longest < 60))
    for theme, share in shared.items():
        rows.append(
            (f"Sentences that two seeds share: {theme}", f"{share:.1%}", "under 20%", share < 0.2)
        )
    print(f"\n| Across {sample} seeds of 12 to 25 rooms | Found | Aim | Met |\n|---|---|---|---|")
    for name, found, aim, met in rows:
        print(f"| {name} | {found} | {aim} | {'yes' if met else 'NO'} |")
    return sum(not met for *_, met in rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=1000, help="to hold to the guarantees")
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--sample", type=int, default=200, help="to measure for the table")
    args = parser.parse_args()
    misses = guarantees(args.first, args.seeds) if args.seeds else 0
    if args.sample:
        misses += table(args.sample)
    raise SystemExit(bool(misses))
