import re
from pathlib import Path

from undercroft import content, english
from undercroft.api.understanding import lexicon


def test_each_gloss_is_for_an_option_that_is_still_in_the_stories():
    """A label with a blank in it reads differently in every game, so it cannot have one."""
    files = (Path(content.__file__).parent / "data").rglob("*.toml")
    text = "\n".join(path.read_text("utf-8") for path in files)
    labels = {english.slug(label) for label in re.findall(r'\btry\."([^"{]+)"', text)}
    assert sorted(lexicon.read("glosses").keys() - labels) == []
