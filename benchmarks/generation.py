"""Measure generated adventures across seeds. seeds.py holds them to the guarantees.

uv run python benchmarks/generation.py --sample 400
"""

import argparse
import re
from collections import Counter, defaultdict
from statistics import mean, median
from tempfile import TemporaryDirectory

import networkx as nx

import undercroft
from undercroft.adventure.contents import Test
from undercroft.adventure.parts import within
from undercroft.adventure.site import Site
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names

TABLE_OF_KINDS = {"combat": 2 / 6, "skill": 2 / 6, "roleplay": 1 / 6, "mixed": 1 / 6}
TABLE_OF_ATTITUDES = {"friendly": 1 / 6, "neutral": 3 / 6, "hostile": 2 / 6}
LEVELS = (1, 3, 6)


def room_graph(site):
    """Rooms, joined where a door or a passage leads from one to the other."""
    graph = nx.Graph((link.a, link.b) for link in site.adventure.links)
    graph.add_nodes_from(site.areas)
    return graph


def long_loops(site):
    cycles = nx.minimum_cycle_basis(room_graph(site))
    return sum(sum(site.areas[a].kind == "room" for a in cycle) >= 4 for cycle in cycles)


def rolled_on(rules, test, level):
    """The skill, if the rules name it, or else the ability that they put first."""
    words = rules.reference.test(test, level)
    return test.skill if test.skill in words else re.split(r"[ ,(]", words)[0]


def survey(adventure, tally):
    site, rules = Site(adventure), find_ruleset(adventure.rules)
    level, graph = adventure.floors[0].level, room_graph(site)
    outline = {area["id"]: area for area in undercroft.outline(adventure)["areas"]}
    rooms = [area for area in adventure.areas if area.kind == "room"]
    for room in rooms:
        printed = outline[room.id]
        tally["crowded"].append(len(room.scenes) > 1)
        tally["own"].append(all(s.startswith(f"{adventure.theme}/") for s in room.scenes))
        tally["words"].append(len(f"{printed['read_aloud']} {printed['notes']}".split()))
        tally["money"].append(printed["coins"] > 0)
        tally[f"species {adventure.rules} {level}"] += (g["species"] for g in printed["groups"])
        if adventure.rules == "realms" and level >= 3:
            tally["listed"] += (group["as_listed"] for group in printed["groups"])
        tests = (part for part in within(room) if type(part) is Test)
        tally[f"checks {adventure.rules}"] += (rolled_on(rules, test, level) for test in tests)
    tally["traps"].append(sum(printed["traps"] for printed in outline.values()))
    for kind in ("secret", "locked"):
        tally[kind].append(sum(link.kind == kind for link in adventure.links))
    for area in adventure.areas:
        exits = [link for link in site.exits(area.id) if not link.secret]
        if len(exits) >= 3:
            hints = [link.hints[link.a != area.id] for link in exits]
            tally["forks"].append(all(hints) and len(set(hints)) == len(hints))
    depth = nx.shortest_path_length(
        nx.DiGraph(graph), adventure.entrance, weight=lambda _, b, __: site.areas[b].kind == "room"
    )
    tally["deep"].append(sum(depth[r.id] > depth[adventure.goal] for r in rooms) < len(rooms) / 3)
    if adventure.floors[0].layout in ("rooms", "caves"):
        tally["loops"].append(long_loops(site))
        tally["looped rooms"].append(len(rooms))


def commonest(tally, prefix):
    counts = (Counter(found) for name, found in tally.items() if name.startswith(prefix))
    return max(count.most_common(1)[0][1] / count.total() for count in counts)


def seen_in_the_tenth(libraries):
    shares = []
    for _ in range(libraries):
        with TemporaryDirectory() as home:
            *before, tenth = (undercroft.generate(hours=3, library=home) for _ in range(10))
        seen = {scene for made in before for area in made.areas for scene in area.scenes}
        shares += (not seen.isdisjoint(area.scenes) for area in tenth.areas if area.kind == "room")
    return mean(shares)


def table(sample):
    tally = defaultdict(list)
    for seed in range(sample):
        rules = ruleset_names()[seed % len(ruleset_names())]
        level = min(
            LEVELS[seed // len(ruleset_names()) % 3], find_ruleset(rules).characters.highest_level
        )
        survey(undercroft.generate(seed=seed, hours=3, rules=rules, level=level), tally)
    del tally["checks diceless"]  # It has no checks.
    spacing = sum(tally["looped rooms"]) / sum(tally["loops"])
    measures = (
        ("Rooms that hold more than one scene", mean(tally["crowded"]), ".0%", 0, 0),
        ("Rooms written for the story or its theme", mean(tally["own"]), ".0%", 0.85, 1),
        ("Median words of a room's whole key", median(tally["words"]), ".0f", 0, 150),
        ("Rooms that hold money", mean(tally["money"]), ".0%", 0, 1 / 3),
        ("The commonest species' share, at worst", commonest(tally, "species"), ".0%", 0, 0.15),
        ("Realms groups with listed figures, from level 3", mean(tally["listed"]), ".0%", 0.5, 1),
        ("Traps", mean(tally["traps"]), ".1f", 1.5, 2.5),
        ("Secret doors", mean(tally["secret"]), ".1f", 1, 2),
        ("Locked doors that can be picked", mean(tally["locked"]), ".1f", 1, 2),
        ("The commonest skill's or ability's share", commonest(tally, "checks"), ".0%", 0, 0.45),
        ("Rooms to each loop of four or more", spacing, ".1f", 6, 8),
        ("Forks whose exits give different hints", mean(tally["forks"]), ".0%", 0.8, 1),
        ("The goal is in the deepest third", mean(tally["deep"]), ".0%", 1, 1),
        ("Rooms already seen, in a library's tenth", seen_in_the_tenth(3), ".0%", 0, 0.1),
    )
    print(f"\n| Across {sample} three-hour adventures | Found |\n|---|---|")
    for name, found, form, least, most in measures:
        missed = "" if least <= found <= most else f" (MISSED: {least:{form}} to {most:{form}})"
        print(f"| {name} | {found:{form}}{missed} |")
    return sum(not least <= found <= most for _, found, _, least, most in measures)


def chapter(sample):
    """Whole adventures against the maze chapter's tables."""
    kinds, attitudes, premade = Counter(), Counter(), Counter()
    for seed in range(sample):
        for area in undercroft.generate(seed=f"chapter {seed}", rules="d6").areas:
            kinds.update(["mixed"] if area.encounters[1:] else area.encounters)
            premade.update(filter(None, [area.premade]))
            if "roleplay" in area.encounters:
                attitudes[area.groups[0].attitude] += 1
    print(f"\n| Across {sample} Wild Die adventures | Found | The table |\n|---|---|---|")
    misses = 0
    for counts, odds in ((kinds, TABLE_OF_KINDS), (attitudes, TABLE_OF_ATTITUDES)):
        for name, share in odds.items():
            found = counts[name] / counts.total()
            misses += abs(found - share) > 0.05
            print(f"| {name} | {found:.0%} | {share:.0%} |")
    (rarest, least), (_, most) = premade.most_common()[-1], premade.most_common()[0]
    print(f"{len(premade)} premade rooms came {least} ({rarest}) to {most} times each.")
    return misses


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=200, help="to measure for the table")
    parser.add_argument("--chapter", type=int, default=150, help="to set against the D6 tables")
    args = parser.parse_args()
    misses = 0
    if args.sample:
        misses += table(args.sample)
    if args.chapter:
        misses += chapter(args.chapter)
    raise SystemExit(bool(misses))
