"""What players might type, and what they never would, at prompts from real games."""

import json
import re
from functools import cache
from importlib.resources import files
from pathlib import Path

from tests.bad_input.keys import FIGURES
from tests.bad_input.mutation import WORDS, damaged_text
from tests.conformance.players import adventure, carefully
from undercroft import UndercroftError
from undercroft.api.playing import begin
from undercroft.api.understanding import Conversation, understand
from undercroft.crawl.playthrough import Playthrough
from undercroft.crawl.protocol.ruleset import ruleset_names

_TYPED = Path(__file__).parents[2] / "benchmarks" / "phrases"
_JOINS = [" ", " ", " ", " the ", " with ", " to ", " on ", " and ", " then ", ", ", ". ", "? "]
_REPLIES = ["yes", "no", "a", "b", "c", "it", "again", "1", "the first one"]


@cache
def _typed():
    texts = (path.read_text("utf-8") for path in sorted(_TYPED.glob("development*.txt")))
    return [found for text in texts for found in re.findall(r"^\w+ \| (.+?) \|", text, re.M)]


@cache
def _vocabulary():
    """The words of each of its files."""
    paths = sorted((files("undercroft.api.understanding") / "data").iterdir(), key=str)
    return [re.findall("[a-z]+(?:_[a-z]+)*", path.read_text("utf-8")) for path in paths]


@cache
def _moments(rules, seed):
    """A bot's game, which goes to town once, at each new set of verbs that it is offered."""
    play = begin(adventure(rules, seed, rooms=6), seed)
    play.rule(json.dumps({"do": "set", "who": "party", "name": "coins", "value": 900}))
    player, moments, shopped = carefully(play.rules, seed), {}, False
    while not play.view.over and play.revision < 40:
        verbs = frozenset(choice.verb for choice in play.prompt().choices)
        moments.setdefault(verbs, play.snapshot())
        to_town = not shopped and any(choice.id == "town" for choice in play.prompt().choices)
        play.choose("town" if to_town else player(play))
        shopped |= to_town
    return play.site, play.rules, list(moments.values())


def phrase(random, options):
    """`options` are the ids and labels on offer, which name whatever is in sight."""
    in_sight = re.findall(r"[\w:-]+", " ".join(options)) or ["nothing"]

    def word():
        source = random.choice([in_sight] * 4 + _vocabulary() + [FIGURES + WORDS])
        return random.choice(source).replace("_", " ")

    def part():
        match random.randrange(8):
            case 0 | 1 | 2:
                words = random.choice(_typed()).split()
            case 3 | 4:
                words = random.choice(options or ["look"]).split()
            case 5:
                return random.choice(_REPLIES)
            case _:
                return "".join(word() + random.choice(_JOINS) for _ in range(random.randint(1, 5)))
        for _ in range(random.randrange(3)):
            at = random.randrange(len(words) + 1)
            words[at : at + random.randrange(2)] = [word()]
        return " ".join(words)

    text = random.choice(_JOINS).join(part() for _ in range(random.choice([1, 1, 1, 1, 2, 3, 12])))
    if random.random() < 0.02:
        return (f"{random.choice([text, word()])} " * 1_000)[:999]
    return damaged_text(random, text, [*"'\"?!,.:;-", *WORDS]) if random.random() < 0.15 else text


def conversation(random):
    """Reading a line changes nothing, and neither does saying one that is refused."""
    site, rules, moments = _moments(random.choice(ruleset_names()), random.randrange(8))
    play = Playthrough.restore(site, rules, random.choice(moments), 0)
    talk = Conversation(lambda: play, lambda choice: (play.choose(choice), play.collect())[1])
    for _ in range(30):
        before, prompt = play.snapshot(), play.prompt()
        words = phrase(random, [text for c in prompt.choices for text in (c.id, c.label)])
        try:
            if random.random() < 0.5:
                heard = understand(words, play, prompt)
                meant = {option.choice.partition(" ")[0] for option in heard.options}
                assert meant <= {choice.id for choice in prompt.choices}, words
                accepted, done = bool(meant or heard.answered), False
            else:
                turn = talk.say(words)
                assert turn.reply or not turn.refused, words
                accepted, done = not turn.refused, bool(turn.done)
        except UndercroftError as error:
            assert str(error)
            accepted = done = False
        except Exception as error:
            error.add_note(ascii(words))
            raise
        assert done or play.snapshot() == before, words
        yield accepted
