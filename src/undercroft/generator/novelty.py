"""Finds a seed whose adventure is new to one user.

The adventure is not bent to suit them, so its seed gives the same one anywhere.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from undercroft.adventure.places import Plan
from undercroft.content import bundled
from undercroft.content.packs import Pack
from undercroft.content.theme_content import content_for
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.generator import making
from undercroft.generator.options import Options
from undercroft.generator.planning.concept import choose_theme

_DRAFTS = 4
"""How many adventures of a story are compared, to find the one with the fewest known rooms."""


def newest(
    seeds: Sequence[str],
    stories: Sequence[str],
    scenes: Sequence[str],
    options: Options,
    rules: Ruleset,
    imported: Plan | None = None,
    packs: Sequence[Pack] = (),
) -> str:
    """One of `seeds`. `stories` and `scenes` have been used, the latest last."""
    options = making.completed(options, rules, imported, packs)
    told = {story: turn for turn, story in enumerate(stories, 1)}
    visited = {scene.partition("/")[0]: turn for turn, scene in enumerate(scenes, 1)}
    by_theme: dict[str, list[Options]] = {}
    for seed in seeds:
        asked = replace(options, seed=seed)
        by_theme.setdefault(choose_theme(asked, making.about(imported), packs), []).append(asked)

    def stalest(theme: str) -> int:
        own = (story for story, home in bundled.story_themes().items() if home == theme)
        return min((told.get(story, 0) for story in own), default=0)

    found: list[tuple[int, str, Options]] = []
    for theme in sorted(by_theme, key=lambda theme: (stalest(theme), visited.get(theme, 0))):
        if found and found[0][0] <= stalest(theme):
            break
        content = content_for(theme, packs)
        for asked in by_theme[theme]:
            story = making.concept(asked, rules, content, imported).story
            found.append((told.get(story, 0), theme, asked))
        found.sort(key=lambda entry: entry[0])
    turn, theme, first = found[0]
    if theme not in visited:
        return first.seed
    known = set(scenes)

    def known_rooms(asked: Options) -> int:
        design, _ = making.draft(asked, rules, content_for(theme, packs), imported)
        return sum(placing.scene in known for _, placing in design.placings())

    equals = [asked for when, home, asked in found if (when, home) == (turn, theme)]
    return min(equals[:_DRAFTS], key=known_rooms).seed
