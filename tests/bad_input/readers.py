"""Every reader, with a maker of damaged input for it and a use for whatever it accepts.

`Reader.read` may raise an `UndercroftError`. `Reader.use` may raise nothing.
"""

import io
import json
import zipfile
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout, suppress
from functools import cache, lru_cache, partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch
from xml.etree import ElementTree

from rich.console import Console

import undercroft
from tests.bad_input import campaigns, drawings, packs, phrases, tool_calls
from tests.bad_input.expressions import expression
from tests.bad_input.keys import damaged_key
from tests.bad_input.mutation import WORDS, damaged_json, damaged_text, scribble
from tests.bad_input.tangles import tangle
from tests.generator.layouts.geometry import assert_drawing_matches_links
from tests.store import spoiling
from undercroft import UndercroftError, cli, files
from undercroft.adventure.places import Plan
from undercroft.adventure.proof import prove
from undercroft.api import exporting, homebrew, keys, making, parties, reading
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.dice.chart import bars
from undercroft.formats.importers.maps import load_map
from undercroft.generator.homebrew.monsters import bestiaries
from undercroft.generator.making import generate
from undercroft.generator.options import Options
from undercroft.render.key.terminal import key_lines

RULES = ("realms", "diceless", "d6", "bx")
_MAPS = Path(__file__).parents[1] / "formats" / "fixtures"
_TSV_CODES = ["F", "F", "F", "", "", "DT", "DSL", "DPB", "SU", "SUU", "SD", "SDD"]


class Reader(NamedTuple):
    make: Callable[[Random], str]
    read: Callable[[str], object]
    use: Callable[[object, Random], None] = lambda result, random: None
    examples: int = 25
    """How many the property test tries, in a second or two."""

    def feed(self, text):
        """Whether `text` was accepted. The same text always gets the same treatment."""
        try:
            result = self.read(text)
        except UndercroftError as error:
            assert str(error)
            return [False]
        self.use(result, Random(ascii(text)))
        return [True]


class Series(NamedTuple):
    """Inputs that each depend on what came of the last, so that a seed stands for them all."""

    run: Callable[[Random], Iterable[bool]]
    """Yields whether each was accepted, and may raise nothing."""
    examples: int

    def make(self, random):
        return str(random.getrandbits(64))

    def feed(self, text):
        return self.run(Random(text))


@cache
def small(rules, floors=1):
    return undercroft.generate(rules=rules, seed="fuzz", rooms=4, floors=floors, story="hatch")


def play(adventure, random, party=None, moves=40):
    """Choose at random, mostly onward, and give the last prompt."""
    game = undercroft.Game(adventure, seed=random.random(), party=party)
    for _ in range(moves):
        prompt = game.prompt()
        json.dumps(prompt, allow_nan=False, ensure_ascii=False).encode()
        if prompt["over"]:
            break
        ids = [option["id"] for option in prompt["options"]]
        onward = [option for option in ids if option.startswith(("go:", "do:", "attack"))]
        others = [option for option in ids if not option.startswith("withdraw")] or ids
        chosen = random.choice(random.choice([onward or others, others]))
        takes_text = "input" in prompt["options"][ids.index(chosen)]
        with suppress(*[UndercroftError] * takes_text):
            game.choose(chosen)
    return prompt


def _damaged_adventure(random):
    adventure = small(random.choice(RULES), random.choice([1, 2]))
    return damaged_json(random, adventure.to_json(), tangle)


def use_adventure(adventure, random, moves=40):
    prove(adventure)
    assert reading.parse(adventure.to_json(), "saved") == adventure
    play(adventure, random, moves=moves)
    json.dumps(undercroft.outline(adventure), allow_nan=False)
    ElementTree.fromstring(undercroft.map_svg(adventure, adventure.floors[0].number))
    # The rest cost far more, so each adventure gets one.
    match random.randrange(12):
        case 0 | 1 | 2:
            undercroft.playtest(adventure, 1, random.choice(["careful", "reckless", "talker"]))
        case 3:
            assert list(key_lines(reading.key(adventure), Console(), 80))
        case 4 | 5:
            with suppress(UndercroftError):
                making.reroll(adventure, random.choice(adventure.areas).id, 1)
        case 6:
            with suppress(UndercroftError):
                making.convert(adventure, random.choice(RULES))
        case _:
            to = random.choice(["svg", "md", "html"] * 4 + list(exporting.FORMATS))
            pixels = 20 if to in ("png", "dd2vtt", "foundry") else None
            with suppress(UndercroftError):
                exporting.export(adventure, to, player=random.random() < 0.3, pixels=pixels)


def _through_a_file(read, text):
    with TemporaryDirectory() as folder:
        path = Path(folder, "input")
        path.write_bytes(text.encode(errors="surrogatepass"))
        return read(path)


def _damaged_map(name, random):
    text = (_MAPS / name).read_text()
    if name == "typed-floors.txt":
        return damaged_text(random, text, [*"..  ##+S<>123AB|-~\t\n" * 3, "Level 3\n", *WORDS])
    if name.endswith(".json"):
        return damaged_json(random, text)
    signs, between = (list("....##+S<> "), "") if name == "typed.txt" else (_TSV_CODES, "\t")
    if random.random() < 0.5:
        text = scribble(random, signs, between)
        if random.random() < 0.7:
            return text
    return damaged_text(random, text, [*signs * 4, *'\t\t\t\n,;"…', *WORDS])


def _read_map(text):
    return _through_a_file(load_map, text)


def _read_scrawl(text):
    """It is zipped, and now and then a byte of the archive is changed."""
    random, packed = Random(ascii(text)), io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            zipfile.ZipInfo("map"), text.encode(errors="replace"), zipfile.ZIP_DEFLATED
        )
    data = bytearray(packed.getvalue())
    if random.random() < 0.3:
        data[random.randrange(-90, 40)] = random.randrange(256)
    with TemporaryDirectory() as folder:
        Path(folder, "input").write_bytes(data)
        return load_map(Path(folder, "input"))


@lru_cache(maxsize=2_000)
def _stock(drawn):
    """Much damage leaves the same floor, which need be stocked only once."""
    random = Random(drawn)
    options, rules = Options(seed="1", theme="prison"), find_ruleset(random.choice(RULES))
    adventure = generate(options, rules, Plan.model_validate_json(drawn))
    assert not prove(adventure).faults
    assert reading.parse(adventure.to_json(), "saved") == adventure
    ElementTree.fromstring(undercroft.map_svg(adventure, player=random.random() < 0.5))
    play(adventure, random, moves=10)


def _use_map(plan, random):
    _stock(plan.model_dump_json())


def _use_drawn_map(plan, random):
    """Hardly two are alike, so few are stocked."""
    assert_drawing_matches_links(plan)
    if random.random() < 0.1:
        _use_map(plan, random)


def _damaged_party(rules, random):
    """Characters as a game writes them, or as they are typed in from paper."""
    if random.random() < 0.5:
        return damaged_json(random, json.dumps(small(rules).party[:2]))
    blanks = find_ruleset(rules).characters.blanks
    paper = {blank.name: blank.example for blank in blanks if blank.example}
    examples = [blank.example for blank in blanks] + ["3D+1", "4D", "5", "1,000", "2.0"]
    for blank in random.sample(blanks, random.randrange(3)):
        paper[blank.name] = random.choice(blank.choices or examples)
    return damaged_json(random, json.dumps([paper]))


def _read_party(rules, text):
    party = files.parse_json(text, "party")
    _through_a_file(partial(parties.read_party, small(rules)), text)
    return party


def _use_party(rules, party, random):
    play(small(rules), random, party)
    undercroft.playtest(small(rules), 1, party=party)


@cache
def _vocabulary():
    game = undercroft.Game(small("realms"), seed=1)
    return [option["id"] for option in game.prompt()["options"]] + [
        *map(str, range(1, 12)),
        *("north", "e", "s", "w", "go:north-1", "go:east-1", "go:south-1", "go:west-1", "attack"),
        *(
            "search",
            "look",
            "x",
            "travel",
            "cast",
            "rest",
            "yes",
            "no",
            "flee",
            "talk",
            "improvise",
        ),
        *("undo", "map", "party", "pack", "recap", "dice", "ask me", "help", "6 6 6", "faces 1 2"),
        *("create", "paper", "ready-made", "begin", "add:1", "drop:1", 'paper {"name": "A"}'),
    ]


def _typing(random):
    lines = []
    for _ in range(30):
        line, way = random.choice(_vocabulary()), random.randrange(6)
        if way == 0:
            line += " " + random.choice(WORDS + _vocabulary())
        lines.append(damaged_text(random, line, WORDS) if way == 1 else line)
    return "\n".join(lines).encode(errors="replace").decode() + "\n"


def _converse(flags, text):
    """Whatever is typed, the real command carries on, and its output is whole."""
    with TemporaryDirectory() as home, redirect_stdout(io.StringIO()) as output:
        path = small(RULES[len(text) % len(RULES)]).save(Path(home, "adventure.json"))
        gather = ["--gather"] * (len(text) % 4 == 0)
        with patch.dict("os.environ", UNDERCROFT_HOME=home), patch("sys.stdin", io.StringIO(text)):
            assert cli.run(["play", str(path), "--seed", "1", *flags, *gather]) == 0
    assert "\x1b[2J" not in output.getvalue()
    if flags:
        assert all("options" in json.loads(line) for line in output.getvalue().splitlines())


def _use_roll(text, random):
    if random.random() < 0.02:
        with suppress(UndercroftError):
            bars(undercroft.odds(text))


def _use_pack(pack, random):
    if random.random() < 0.3:
        homebrew.review(pack)
    rules, size, level = random.choice(RULES), random.choice([1, 4, 12]), random.choice([1, 1, 3])
    theme, rooms = None if pack.theme else "prison", random.choice([1, 4, 12])
    adventure = undercroft.generate(
        rules=rules, seed=random.random(), rooms=rooms, theme=theme, party_size=size, pack=pack,
        level=min(level, find_ruleset(rules).characters.highest_level),
    )  # fmt: skip
    assert reading.parse(adventure.to_json(), "saved") == adventure
    json.dumps(undercroft.outline(adventure))
    undercroft.playtest(adventure, 1, "reckless")


def _use_sheet(pack, random):
    """One of its monsters is met under each rule set that has it. Few sheets stock a dungeon."""
    assert homebrew.contents(pack)
    for rules, known in bestiaries(pack).monsters.items():
        if known and random.random() < 0.03:
            homebrew.try_monster(pack, rules, random.choice(list(known)), runs=1)
    if random.random() < 0.02:
        _use_pack(pack, random)


def _use_story(pack, random):
    """`pack check` may still find a fault in play, so the adventure need not be a sound one."""
    if random.random() < 0.05:
        homebrew.review(pack)
    for story in pack.stories:
        adventure = undercroft.generate(
            rules=random.choice(RULES), seed=random.random(), rooms=random.choice([1, 5, 12]),
            story=story, pack=pack,
        )  # fmt: skip
        assert reading.parse(adventure.to_json(), "saved") == adventure
        prove(adventure)
        assert reading.key(adventure).floors
        if random.random() < 0.3:
            undercroft.playtest(adventure, 1, random.choice(["careful", "talker"]))


def _use_key(read, random):
    findings = [str(remark) for remark in keys.checked(read)]
    assert not [text for text in findings if "each needs its own" in text or 'no item "' in text]
    if random.random() < 0.1:
        use_adventure(read.adventure, random, moves=20)
    else:
        assert reading.parse(read.adventure.to_json(), "saved") == read.adventure


READERS = {
    "key": Reader(damaged_key, partial(keys.read, name="input.md"), _use_key),
    "pack": Reader(packs.damaged_pack, partial(packs.read_pack, "input.toml"), _use_pack),
    "monster-csv": Reader(packs.damaged_sheet, partial(packs.read_pack, "input.csv"), _use_sheet),
    "story": Reader(packs.damaged_story, partial(packs.read_pack, "input.toml"), _use_story, 6),
    "adventure": Reader(_damaged_adventure, partial(reading.parse, name="input"), use_adventure),
    **{
        reader: Reader(partial(_damaged_map, name), _read_map, _use_map)
        for reader, name in (
            ("watabou", "watabou.json"),
            ("donjon-json", "donjon.json"),
            ("donjon-tsv", "donjon.txt"),
            ("typed-map", "typed.txt"),
            ("typed-floors", "typed-floors.txt"),
        )
    },
    "universal-vtt": Reader(drawings.universal, _read_map, _use_drawn_map),
    "dungeon-scrawl": Reader(drawings.scrawl, _read_scrawl, _use_drawn_map),
    "drawing-steps": Series(drawings.strokes, examples=2),
    **{
        f"party-{rules}": Reader(
            *(partial(step, rules) for step in (_damaged_party, _read_party, _use_party))
        )
        for rules in RULES
    },
    "game": Reader(spoiling.spoiled_rows, spoiling.import_rows, spoiling.play_on, examples=25),
    "game-bytes": Reader(
        spoiling.spoiled_bytes, spoiling.restore_bytes, spoiling.play_on, examples=10
    ),
    "campaign": Reader(
        spoiling.spoiled_campaign, spoiling.import_campaign, spoiling.play_next, examples=25
    ),
    "region": Reader(campaigns.damaged_region, campaigns.read_campaign, campaigns.use_campaign, 10),
    "phrases": Series(phrases.conversation, examples=2),
    "tool-calls": Series(tool_calls.calls, examples=1),
    "commands": Reader(_typing, partial(_converse, []), examples=6),
    "json-lines": Reader(_typing, partial(_converse, ["--json"]), examples=10),
    "dice": Reader(expression, lambda text: str(undercroft.roll(text, 1)) and text, _use_roll),
}
