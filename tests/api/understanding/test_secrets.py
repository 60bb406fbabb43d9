"""Two adventures differ in nothing that the party has seen, so no reply may differ."""

import pytest

import undercroft
from tests.api.understanding.rooms import DOOR, peopled, place
from tests.crawl.pluck_scenes import do, thing
from undercroft.crawl.protocol.ruleset import ruleset_names

NOUNS = "rug, ruby, rubby, trapdoor, secret door, wolf, poison, cook, abbot, vault, porters"
SAYING = (
    "{}; search the {}; burn the {}; take the {}; wedge the {}; what is the {}?; where is the {}?; "
    "look at the {}; ask them about the {}; go to the {}; give the {} some food; jump over the {}; "
    "frighten the {}; put the torch on the {}; hit the rug with the {}; rummage through the {}"
)
WHOLE = "any traps?; where have we not been?; what do we know?; west; who did it?; who is here?"


def adventure(rules, *, secret):
    rug = thing("rug", glyph="rug")
    hidden = []
    if secret:
        rug |= {
            "kind": "trap",
            "tags": ["poison", "fire", "gap", "stone"],
            "closer": "A ruby is on a trapdoor.",
            "secret": "The wolf is under it.",
            "approaches": [{"label": "Wedge the ruby"}],
            "on_search": [do("gain", coins=9)],
        }
        hidden = [thing("ruby", hidden=True), thing("trapdoor", hidden=True)]
    truth = "cook" if secret else "abbot"
    story = {
        "truth": truth,
        "secret": f"The {truth} did it.",
        "conclusions": [{"id": one, "text": f"The {one} did it."} for one in ("cook", "abbot")],
        "cast": [{"id": "c", "name": "Nan", "group": "g", "knows": f"That the {truth} did it."}],
    }
    beyond = {"name": "Vault", "features": [thing("wolf")]} if secret else {}
    rooms = place(
        beyond,
        {"features": [rug, *hidden]},
        beyond,
        rules=rules,
        entrance="2",
        story=story,
        links=[{"kind": "secret"}, {"kind": "locked"} if secret else DOOR],
    )
    wants = {"want": "wants the ruby", "leader": "Wolf"} if secret else {}
    return peopled(rooms, "2", attitude="neutral", **wants)


@pytest.mark.parametrize("rules", ruleset_names())
def test_no_reply_depends_on_what_is_unseen(rules):
    plain, secret = (undercroft.Game(adventure(rules, secret=s), seed=1) for s in (False, True))
    assert plain.prompt() == secret.prompt()
    lines = [form.format(noun) for form in SAYING.split("; ") for noun in NOUNS.split(", ")]
    heard = [plain.understand(words) for words in (*lines, *WHOLE.split("; "))]
    assert heard == [secret.understand(words) for words in (*lines, *WHOLE.split("; "))]
    assert len({str(one) for one in heard}) > 30
