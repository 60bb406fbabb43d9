"""The peers' side of performance.py. It runs in each peer's own environment, and prints JSON."""

import json
import sys
import tempfile
import time
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from statistics import median


def timed(work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    return time.process_time() - start, result


def osrlib():
    return {"attacks": osrlib_game(), "kernel": osrlib_kernel()}


def osrlib_game():
    """Four fighters against four goblins in a running game, each ordered to attack."""
    from osrlib.core.alignment import Alignment
    from osrlib.core.character import create_character
    from osrlib.core.rng import RngStreams
    from osrlib.core.ruleset import Ruleset
    from osrlib.crawl import commands
    from osrlib.crawl.adventure import Adventure, TownSpec
    from osrlib.crawl.dungeon import DungeonSpec, LevelSpec
    from osrlib.crawl.party import Party
    from osrlib.crawl.session import GameSession

    level = LevelSpec(number=1, width=4, height=4, entrance=(0, 0), edges={})
    dungeons = (DungeonSpec(id="d", name="D", levels=(level,)),)
    adventure = Adventure(
        name="A", town=TownSpec(name="T", travel_turns={"d": 1}), dungeons=dungeons
    )
    who = {
        "name": "Hild",
        "class_id": "fighter",
        "alignment": Alignment.LAWFUL,
        "ruleset": Ruleset(),
    }
    kit = {"purchases": [("sword", 1)], "equip_ids": ["sword"]}

    def fight(game):
        told = list(game.execute(commands.EngageBattle()).events)
        while game.mode is commands.SessionMode.BATTLE:
            group = game.encounter.groups[0]
            able = game.party.living_members()
            for front in (2, 1, 0):  # only the front rank, of two at most, may strike
                attack = {"action": "attack", "target_group_id": group.id, "weapon_id": "sword"}
                orders = tuple(
                    commands.BattleDeclaration(
                        character_id=hero.id, **(attack if n < front else {"action": "hold"})
                    )
                    for n, hero in enumerate(able)
                )
                if (
                    result := game.execute(commands.ResolveBattleRound(declarations=orders))
                ).accepted:
                    told += result.events
                    break
        return sum(event.code in ("combat.attack.hit", "combat.attack.missed") for event in told)

    seconds = attacks = 0
    for seed in range(300):
        stream = RngStreams(master_seed=seed).get("party")
        party = Party(
            members=[create_character(**who, **kit, stream=stream).character for _ in range(4)]
        )
        game = GameSession.new(party, adventure, seed=seed)
        game.execute(commands.EnterDungeon(dungeon_id="d"))
        game.execute(commands.SpawnMonsters(template_id="goblin", count_fixed=4, distance_feet=5))
        spent, made = timed(fight, game)
        seconds, attacks = seconds + spent, attacks + made
    return attacks / seconds


def osrlib_kernel():
    """Four fighters against four goblins, through its rules kernel with no game around it."""
    from osrlib.core.alignment import Alignment
    from osrlib.core.character import create_character
    from osrlib.core.combat import AttackContext, resolve_attack
    from osrlib.core.monsters import spawn_monster
    from osrlib.core.rng import RngStreams
    from osrlib.core.ruleset import Ruleset
    from osrlib.data import load_equipment, load_monsters

    rules, stream = Ruleset(), RngStreams(master_seed=1).get("benchmark")
    goblin, sword = load_monsters().get("goblin"), load_equipment().get("sword")
    claw = goblin.attacks[0].attacks[0]

    def sides():
        who = {"name": "Hild", "class_id": "fighter", "alignment": Alignment.LAWFUL}
        return (
            [create_character(**who, ruleset=rules, stream=stream).character for _ in range(4)],
            [spawn_monster(goblin, id=f"goblin-{n}", stream=stream) for n in range(4)],
        )

    def fight(party, foes):
        attacks = 0
        while party and foes:
            for side, enemy, weapon in ((party, foes, sword), (foes, party, claw)):
                for attacker in side:
                    if enemy:
                        context = AttackContext()
                        resolve_attack(
                            attacker,
                            enemy[0],
                            weapon,
                            context=context,
                            ruleset=rules,
                            stream=stream,
                        )
                        attacks += 1
                        if enemy[0].current_hp <= 0:
                            del enemy[0]
        return attacks

    fights = [sides() for _ in range(500)]
    seconds, attacks = timed(lambda: sum(fight(*both) for both in fights))
    return attacks / seconds


def dungeongen():
    from dungeongen.layout import DungeonGenerator, DungeonSize, GenerationParams
    from dungeongen.webview.adapter import convert_dungeon

    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(1, 10):
            settings, file = GenerationParams(), Path(folder) / "map.svg"
            settings.size = DungeonSize.MEDIUM
            laying, dungeon = timed(DungeonGenerator(settings).generate, seed)
            drawing, _ = timed(convert_dungeon(dungeon).render_to_svg, str(file))
            rows.append((laying, drawing, file.stat().st_size, len(dungeon.rooms)))
    return dict(
        zip(
            ("generate", "draw", "bytes", "rooms"),
            map(median, zip(*rows, strict=True)),
            strict=True,
        )
    )


def mazelib():
    from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator

    return {"maze": median(timed(BacktrackingGenerator(200, 200).generate)[0] for _ in range(5))}


def d20():
    from d20 import roll

    return {"rolls": 40_000 / timed(lambda: [roll("3d6+1").total for _ in range(40_000)])[0]}


if __name__ == "__main__":
    with redirect_stdout(StringIO()):
        figures = globals()[sys.argv[1]]()
    print(json.dumps(figures))
