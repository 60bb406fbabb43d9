"""How well typed words are understood, and what that costs beside serving one move.

    uv run python benchmarks/understanding.py [CASES] [--misses] [--ideas]
    uv run python benchmarks/understanding.py CASES --prompts       what a writer works from
    uv run python benchmarks/understanding.py CASES --check         only whether the file is sound
    uv run python benchmarks/understanding.py CASES --make GAMES    keep new prompts for a new file

A line of CASES is `PROMPT | PHRASE | MEANT`. MEANT is one of these:

    go:north-1, travel back   an option's id, with any input; or several, if any would do.
                              For two moves in one phrase, give the first
    reply: Edda               a question, whose answer should have this in it (the text is optional)
    nothing                   no move should be made, as after "don't touch it"
    idea: the door is wedged  on no menu, with what a good referee would rule (also optional)

Ideas are not scored: `--ideas` prints each one's ruling, to be judged.
"""

import argparse
import asyncio
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import kept_prompts

from undercroft.api.understanding import Conversation, understand
from undercroft.crawl.playthrough import SOLO
from undercroft.store.library import Library
from undercroft.web.network import Network
from undercroft.web.tables import orders
from undercroft.web.tables.live import LiveTable
from undercroft.web.tables.panels import Outlook
from undercroft.web.tables.seating import HOST

KINDS = ("reply", "nothing", "idea")


class Case(NamedTuple):
    prompt: str
    phrase: str
    kind: str
    meant: str

    @property
    def choices(self):
        return [choice.strip().lower() for choice in self.meant.split(",")]


def read_cases(path, kept):
    cases, faults = [], []
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        if not line.strip() or line.startswith("#"):
            continue
        parts = [part.strip() for part in line.split("|")]
        if len(parts) != 3 or parts[0] not in kept:
            faults.append(f"{path}:{number}: expected a prompt's name | a phrase | what is meant")
            continue
        kind, _, text = parts[2].partition(":")
        case = Case(*parts[:2], *((kind, text.strip()) if kind in KINDS else ("option", parts[2])))
        offered = {choice.id.lower() for choice in kept[case.prompt].play().prompt().choices}
        if case.kind == "option" and not {c.partition(" ")[0] for c in case.choices} <= offered:
            faults.append(f"{path}:{number}: {case.meant!r} is not on offer at {case.prompt}")
        cases.append(case)
    if faults:
        sys.exit("\n".join(faults))
    return cases


def is_meant(case, meant):
    """An id that was written with no input stands for any."""
    choice = meant.choice.lower()
    return case.kind == "option" and not {choice, choice.split()[0]}.isdisjoint(case.choices)


def judged(case, heard):
    options = heard.options
    if heard.sure and not is_meant(case, options[0]):
        return "wrongly and costly" if options[0].costly else "wrongly"
    if case.kind == "nothing":
        return "at once" if heard.reply else "missed"
    if case.kind == "reply":
        right = heard.answered and case.meant.lower() in heard.reply.lower()
        return "at once" if right else "missed"
    if heard.sure:
        return "at once"
    if len(options) == 1 and options[0].costly and is_meant(case, options[0]):
        return "to confirm"
    return "within three" if any(is_meant(case, meant) for meant in options[:3]) else "missed"


def describe(heard):
    options = "; ".join(meant.choice for meant in heard.options)
    return f"{'SURE ' * heard.sure}[{options}] {(heard.reply or '')[:120]}"


def report(cases, kept, misses):
    verdicts, seconds = Counter(), []
    for case in cases:
        play = kept[case.prompt].play()
        prompt = play.prompt()
        start = time.perf_counter()
        heard = understand(case.phrase, play, prompt)
        seconds.append(time.perf_counter() - start)
        if case.kind != "idea":
            verdicts[verdict := judged(case, heard)] += 1
            if misses and verdict not in ("at once", "to confirm"):
                print(f"{verdict}: {case.prompt} {case.phrase!r} = {case.meant}: {describe(heard)}")
    total, at_once = verdicts.total(), verdicts["at once"] + verdicts["to confirm"]
    print(f"{total} phrases, and {len(cases) - total} ideas that are not scored here")
    for name, count in (
        ("Understood at once", at_once),
        ("  of all, costly and so put alone to be confirmed", verdicts["to confirm"]),
        ("Within the three offered", at_once + verdicts["within three"]),
        ("Acted wrongly", verdicts["wrongly"] + verdicts["wrongly and costly"]),
        ("Acted wrongly, at a cost or for good", verdicts["wrongly and costly"]),
    ):
        print(f"{name}: {count} ({count / max(1, total):.1%})")
    return seconds


def rulings(cases, kept):
    """Each idea is carried out. If the table asks, a try is taken before anything else."""
    for case in cases:
        play = kept[case.prompt].play()

        def choose(choice, play=play):
            play.choose(choice)
            return play.collect()

        conversation = Conversation(lambda play=play: play, choose)
        turn = conversation.say(case.phrase)
        print(f"\n{case.prompt} {case.phrase!r}\n  wanted: {case.meant}")
        if turn.offered:
            print(f"  asked: {turn.reply or ''}", " / ".join(m.label for m in turn.offered))
            tries = (n for n, meant in enumerate(turn.offered) if meant.choice.startswith("try "))
            if (place := next(tries, None)) is not None or not turn.reply or play.view.fighting:
                turn = conversation.pick(place or 0)
        print("  did:", "; ".join(meant.label for meant in turn.done) or "nothing")
        told = [entry.text for entry in turn.told if entry.reaches(SOLO)]
        question = play.prompt().question * play.prompt().interrupts
        print("  told:", " ".join(filter(None, (*told, turn.reply, question))))


async def serving(cases, kept):
    """Seconds for the server to make, save and draw each move that was meant, without HTTP."""
    seconds, moves = [], {c.prompt: c.choices[0] for c in cases if c.kind == "option"}
    with tempfile.TemporaryDirectory() as folder:
        library = Library(Path(folder))
        for name, choice in moves.items():
            game = library.start(kept[name].play(), name)
            game.close()
            live = await LiveTable.open(library, game.key, Network("127.0.0.1", 0))
            await live.admit(Outlook(HOST))
            option, _, text = choice.partition(" ")
            start = time.perf_counter()
            await live.order(HOST, orders.Choose(option, live.table.play.revision, text))
            seconds.append(time.perf_counter() - start)
            await live.close()
    return seconds


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    usual = Path(__file__).with_name("phrases") / "held-out.txt"
    parser.add_argument("cases", nargs="?", type=Path, default=usual)
    for flag in ("--prompts", "--check", "--misses", "--ideas"):
        parser.add_argument(flag, action="store_true")
    parser.add_argument("--make", type=int)
    given = parser.parse_args()
    if given.make:
        kept_prompts.make(given.cases, given.make)
        return
    kept = kept_prompts.read(given.cases)
    if given.prompts:
        for name, prompt in kept.items():
            kept_prompts.show(name, prompt)
        return
    cases = read_cases(given.cases, kept)
    if given.check or not cases:
        print(dict(Counter(case.kind for case in cases)) or "There are no phrases yet.")
    elif given.ideas:
        rulings([case for case in cases if case.kind == "idea"], kept)
    else:
        times = report(cases, kept, given.misses), asyncio.run(serving(cases, kept))
        for name, figure in (("median", statistics.median), ("mean", statistics.mean)):
            phrase, move = (1000 * figure(seconds) for seconds in times)
            print(
                f"Time, {name}: {phrase:.1f} ms a phrase, {move:.1f} a move ({phrase / move:.2f} x)"
            )


if __name__ == "__main__":
    main()
