"""Ten battles with weapons alone, here and in osrlib, an independent engine for the same rules.

uv run --isolated --python 3.14 --group benchmarks benchmarks/bx.py

In both, the sides start in melee with the same figures, each character strikes the first monster
that is standing, and the party never runs. Making the characters and the monsters is not timed.
"""

import argparse
import gc
import time
from copy import deepcopy
from functools import cache
from itertools import islice
from math import sqrt
from unittest.mock import patch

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
from undercroft.engine.choices import Answer
from undercroft.engine.runner import Progress, Runner
from undercroft.engine.streams import DiceStream
from undercroft.engine.table import Table
from undercroft.playtesting.runs import Run
from undercroft.rulesets.bx import RULESET, bestiary, monsters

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
BATCH, MORE_HERE = 50, 4


def ours(battle, dice, specials=True):
    """Whether the party won, the attacks that were made, and the seconds that they took."""
    size, level, hp, armour, count, monster = battle
    party = [deepcopy(our_fighter(level, hp, armour)) for _ in range(size)]
    delve, tally = new_delve(site(count, monster, specials), RULESET, party), Run(0)
    delve.unread = True  # As in a playtest. Neither engine words its events.
    stage_fight(delve, "1")
    CRAWL.perform(delve, Table(dice, no_quarter), CRAWL.forced(delve), "")  # The sides meet.
    start = time.process_time()
    runner = Runner(CRAWL, delve, Progress(""), no_quarter, disposable=True, dice=dice)
    while fight := delve.state.fight:
        runner.take(RULESET.combat.moves(delve, fight)[0])
    seconds = time.process_time() - start
    tally.count(runner.told)
    return "foes" in delve.world.gone, tally.attacks, seconds


def no_quarter(*_):
    return Answer("no")


@cache
def our_fighter(level, hp, armour):
    sheet = {"name": "Hild", "class": "Fighter", "level": str(level), "hp": str(hp)}
    return RULESET.characters.from_paper(sheet | {"gear": f"sword, {armour}"}, {})


def as_they_aim(delve, fight):
    """The monsters' turn, with osrlib's reading of what the book leaves open.

    Each picks its mark afresh, and loses its attack if the mark has fallen before it strikes.
    """
    party = delve.able()
    faces = delve.table.roll("target", len(foes := fight.standing()), len(party))
    for foe, face in zip(foes, faces, strict=True):
        monsters.attack(delve, fight, foe, party[face - 1])


@cache
def site(count, monster, specials):
    kind = bestiary.monsters()[monster]
    members = (kind.creatures(count, kind.numbers() | ({} if specials else {"specials": []})),)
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


def won(results):
    return sum(result[0] for result in results) / len(results)


def beside(ours, theirs):
    """Our rate, and how many standard errors it is from theirs."""
    error = sqrt(sum(won(each) * (1 - won(each)) / len(each) for each in (ours, theirs))) or 1
    return f"{won(ours):.0%} ({(won(ours) - won(theirs)) / error:+.1f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=400, help="of each battle, in osrlib")
    fights, seeds, timed = parser.parse_args().fights, iter(range(10**9)), ([], [])
    gc.freeze()
    gc.disable()  # As timeit does, or the garbage of the set-up would be swept on the clock.
    print("| Battle | Won in osrlib | Here | Here, with osrlib's rulings |\n|---|---|---|---|")
    for battle in BATTLES:
        here, there, dice = [], [], DiceStream(str(battle))
        while len(there) < fights:
            # The two take turns, so that whatever else the machine is doing slows both alike.
            batch = filter(None, (theirs(battle, seed) for seed in seeds))
            there += islice(batch, min(BATCH, fights - len(there)))
            here += [ours(battle, dice) for _ in range(len(here), MORE_HERE * len(there))]
            gc.collect()
        # The one special that counts is that zombies go last, which osrlib leaves to the referee.
        with patch.object(monsters, "act", as_they_aim):
            switched = [ours(battle, dice, specials=False) for _ in here]
        size, level, _, armour, number, monster = battle
        name = f"{size} of level {level} in {armour}, against {number} × {monster}"
        print(f"| {name} | {won(there):.0%} | {beside(here, there)} | {beside(switched, there)} |")
        timed = timed[0] + here, timed[1] + there
    mine, other = (sum(r[1] for r in each) / sum(r[2] for r in each) for each in timed)
    print(f"{mine:,.0f} attacks a second, against {other:,.0f}: {mine / other:.1f} times as many.")


if __name__ == "__main__":
    main()
