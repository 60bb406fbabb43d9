"""Ten battles with weapons alone, here and in osrlib, an independent engine for the same rules.

uv run --isolated --python 3.14 --group benchmarks benchmarks/bx.py

Both sides start in melee with the same figures, and the party never runs. Set-up is not timed.
"""

import argparse
import time
from functools import cache
from math import sqrt

from osrlib.core.alignment import Alignment
from osrlib.core.character import create_character
from osrlib.core.rng import RngStreams
from osrlib.core.ruleset import Ruleset
from osrlib.crawl import commands
from osrlib.crawl.adventure import Adventure as TheirAdventure
from osrlib.crawl.adventure import TownSpec
from osrlib.crawl.dungeon import DungeonSpec, LevelSpec
from osrlib.crawl.party import Party
from osrlib.crawl.session import GameSession

from undercroft.adventure.contents import Group
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Area, Floor, Mouth
from undercroft.adventure.site import Site
from undercroft.crawl.encounters.sparring import stage_fight
from undercroft.crawl.game import CRAWL, new_delve
from undercroft.engine.streams import Stream
from undercroft.playtesting.bot import Bot
from undercroft.playtesting.runs import Run, bot_runner, play_out
from undercroft.rulesets.bx import RULESET, bestiary

# So many fighters with swords, of this level and with these hit points, against these monsters.
BATTLES = [
    (4, 1, 6, "leather", 6, "Goblin"),
    (4, 1, 6, "chainmail", 6, "Orc"),
    (4, 1, 6, "chainmail", 6, "Skeleton"),
    (3, 1, 8, "plate mail", 4, "Zombie"),
    (2, 1, 8, "chainmail", 3, "Hobgoblin"),
    (3, 1, 6, "chainmail", 3, "Lizard Man"),
    (4, 3, 14, "chainmail", 4, "Bugbear"),
    (2, 3, 14, "plate mail", 2, "Crystal Living Statue"),
    (2, 4, 18, "plate mail", 3, "Ogre"),
    (2, 2, 9, "leather", 1, "Ogre"),
]
ATTACKS = ("combat.attack.hit", "combat.attack.missed")


def ours(battle, seed):
    """Whether the party won, the attacks that were made, and the seconds that they took."""
    delve = CRAWL.copy(staged(battle))
    bot, tally = Bot(RULESET.tactics, "reckless", Stream(seed)), Run(0)
    start = time.process_time()
    runner = bot_runner(delve, bot, f"{battle} {seed}")
    play_out(runner, bot, one_fight=True)
    seconds = time.process_time() - start
    tally.count(runner.told)
    return "foes" in runner.world.world.gone, tally.attacks, seconds


@cache
def staged(battle):
    size, level, hp, armour, count, monster = battle
    sheet = {"name": "Hild", "class": "Fighter", "level": str(level), "hp": str(hp)}
    sheet["gear"] = f"sword, {armour}"
    party = [RULESET.characters.from_paper(sheet, {}) for _ in range(size)]
    delve = new_delve(site(count, monster), RULESET, party)
    stage_fight(delve, "1")
    return delve


def site(count, monster):
    members = (bestiary.monsters()[monster].creatures(count),)
    group = Group(id="foes", name="the foes", folk="raiders", members=members)
    rooms = (
        Area(id="1", cells=((0, 0), (1, 0)), lit=True, groups=(group,)),
        Area(id="2", cells=((5, 5),)),
    )
    floors = (Floor(mouths=(Mouth(area="1", cell=(-1, 0), direction="west"),)),)
    places = {"entrance": "1", "goal": "2", "floors": floors, "areas": rooms}
    return Site(Adventure(title="A", rules="bx", party=({},), **places))


def their_fighter(level, hp, armour, stream, rules):
    kit = ["sword", armour.replace(" ", "_")]
    while True:
        try:
            made = create_character(
                name="Hild",
                class_id="fighter",
                alignment=Alignment.LAWFUL,
                ruleset=rules,
                stream=stream,
                purchases=[(thing, 1) for thing in kit],
                equip_ids=kit,
            ).character
        except ValueError:  # The starting gold would not stretch to the armour.
            continue
        figures = {"level": level, "max_hp": hp, "current_hp": hp}
        return made.model_copy(update=figures | {"scores": dict.fromkeys(made.scores, 10)})


def theirs(battle, seed):
    """None if the meeting does not open on even terms."""
    size, level, hp, armour, count, monster = battle
    rules = Ruleset(formation_width_limit=False)
    stream = RngStreams(master_seed=seed).get("party")
    party = Party(members=[their_fighter(level, hp, armour, stream, rules) for _ in range(size)])
    game = GameSession.new(party, THEIR_DUNGEON, seed=seed, ruleset=rules)
    game.execute(commands.EnterDungeon(dungeon_id="d"))
    kind = monster.lower().replace(" ", "_")
    game.execute(commands.SpawnMonsters(template_id=kind, count_fixed=count, distance_feet=5))
    met = game.mode is commands.SessionMode.ENCOUNTER and game.encounter
    if not met or met.party_surprised or met.monsters_surprised:
        return None
    for foe in game.monsters.values():
        foe.max_hp = foe.current_hp = bestiary.monsters()[monster].stats().hp
    start = time.process_time()
    told = list(game.execute(commands.EngageBattle()).events)
    while game.mode is commands.SessionMode.BATTLE:
        group = game.encounter.groups[0]
        attack = {"action": "attack", "target_group_id": group.id, "weapon_id": "sword"}
        for order in (attack, {"action": "hold"}):  # Those who run get out of reach.
            orders = tuple(
                commands.BattleDeclaration(character_id=hero.id, **order)
                for hero in game.party.living_members()
            )
            if (result := game.execute(commands.ResolveBattleRound(declarations=orders))).accepted:
                told += result.events
                break
    seconds = time.process_time() - start
    return bool(game.party.living_members()), sum(e.code in ATTACKS for e in told), seconds


_LEVEL = LevelSpec(number=1, width=4, height=4, entrance=(0, 0), edges={})
THEIR_DUNGEON = TheirAdventure(
    name="A",
    town=TownSpec(name="T", travel_turns={"d": 1}),
    dungeons=(DungeonSpec(id="d", name="D", levels=(_LEVEL,)),),
)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=400, help="of each battle, in each engine")
    fights = parser.parse_args().fights
    seeds, played = iter(range(10**9)), {ours: [], theirs: []}
    print("| Battle | Won here | In osrlib | Standard errors apart |\n|---|---|---|---|")
    for battle in BATTLES:
        results = {ours: [], theirs: []}
        while len(results[theirs]) < fights:
            if result := theirs(battle, next(seeds)):
                results[theirs].append(result)
        results[ours] = [ours(battle, seed) for seed in range(fights)]
        here, there = (sum(won for won, *_ in each) / fights for each in results.values())
        error = sqrt((here * (1 - here) + there * (1 - there)) / fights) or 1
        size, level, _, armour, count, monster = battle
        name = f"{size} of level {level} in {armour}, against {count} × {monster}"
        print(f"| {name} | {here:.0%} | {there:.0%} | {(here - there) / error:+.1f} |", flush=True)
        for engine, each in results.items():
            played[engine] += each
    mine, other = (sum(r[1] for r in each) / sum(r[2] for r in each) for each in played.values())
    print(f"{mine:,.0f} attacks a second, against {other:,.0f}: {mine / other:.1f} times as many.")


if __name__ == "__main__":
    main()
