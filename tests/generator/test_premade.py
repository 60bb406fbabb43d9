"""Each of the 36 premade rooms does in play what the D6 chapter says, under every rule set."""

from functools import cache

import pytest
from msgspec.structs import replace

from tests.scenes import Scene
from undercroft.adventure.effects import Afflict, Harm
from undercroft.content.theme_content import content_for
from undercroft.crawl import consequences, surroundings
from undercroft.crawl.codec import from_plain, to_plain
from undercroft.crawl.moves import features, travelling
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.crawl.protocol.trials import Trial
from undercroft.engine.choices import Answer
from undercroft.engine.runner import options_of
from undercroft.engine.streams import DiceStream, Stream
from undercroft.generator.homebrew.rehearsal import rehearsals

CONTENT = content_for("prison")
CARDS = [card for card in CONTENT.cards.values() if card.scene.premade]


@cache
def place_scenes(rules, outmatched):
    """Each scene in an adventure. An `outmatched` party is large, and will need all that it has."""
    ruleset, found = find_ruleset(rules), {}
    cards = [card for card in CARDS if card.scene.rule or not outmatched]
    for start in range(0, len(cards), 10):
        for rehearsal in rehearsals(CONTENT, cards[start : start + 10], ruleset):
            if outmatched:
                options = rehearsal.design.options
                rehearsal.design.options = replace(options, party_size=8, pressure=4)
            adventure = rehearsal.adventure(ruleset)
            found |= {card.scene.id: (adventure, card.id) for card in rehearsal.cards}
    return found


class Visit(Scene):
    """The ready-made party, set down in a premade room."""

    def __init__(self, rules, scene, outmatched=False, seed=0):
        adventure, card = place_scenes(rules, outmatched)[scene]
        self.room = next(area for area in adventure.areas if card in area.scenes)
        ruleset, self.asked = find_ruleset(rules), []
        heroes = [from_plain(hero, ruleset.hero) for hero in adventure.party]
        calm = tuple(group.model_copy(update={"attacks": False}) for group in self.room.groups)
        areas = [
            area.model_copy(update={"groups": calm if area is self.room else ()})
            if area is self.room or area.id == adventure.entrance
            else area
            for area in adventure.areas
        ]
        super().__init__(
            ruleset, adventure.model_copy(update={"areas": tuple(areas)}), heroes, then=3
        )
        self.runner._dice = DiceStream(str(seed))
        self.settle()
        self.state.rations += 10
        self.before = to_plain(self.state)
        self.run(travelling.enter, self.room.id)
        self.settle()

    def _answer(self, delve, question):
        self.asked.append([option.id for option in options_of(question)])
        return Answer(options_of(question)[0].id)

    def settle(self):
        self.state.torches += 2
        self.state.torch_lit, self.state.torch_left = True, 600
        self.refresh()

    def do(self, *labels):
        """Take the options whose ids hold these words."""
        for label in labels:
            if not self.offers(label):
                self.play(*(option for option in self.options if option.startswith("look:")))
            assert self.offers(label), list(self.options)
            self.play(next(option for option in self.options if label in option))
        return self

    def offers(self, label):
        return any(label in option for option in self.options)

    def suffering(self, condition):
        return [hero for hero in self.heroes if hero.condition(condition)]

    @property
    def world(self):
        return self.delve.world

    @property
    def last_clue(self):
        return self.delve.site.clues[self.world.clues[-1]]

    @property
    def sheets_changed(self):
        moved = [hero | {"area": ""} for hero in to_plain(self.heroes)]
        return moved != [hero | {"area": ""} for hero in self.before["heroes"]]


@pytest.fixture(params=ruleset_names())
def visit(request):
    return lambda scene, **how: Visit(request.param, scene, **how)


def test_the_table_is_complete():
    numbers = {f"{wild}-{regular}" for wild in range(1, 7) for regular in range(1, 7)}
    assert {card.scene.premade for card in CARDS} == numbers


@pytest.mark.parametrize(
    ("scene", "label", "kind"),
    [
        ("last-delvers-letter", "read-the-letter", None),
        ("fencing-notes", "work-through", "combat"),
        ("makers-model", "walk-the-soldier", "skill"),
        ("servants-book", "puzzle-it-out", "roleplay"),
        ("honest-head", "ask-what-lies-ahead", None),
    ],
)
def test_a_hint_or_true_prophecy_gives_an_edge_in_another_room(visit, scene, label, kind):
    game = visit(scene).do(label)
    site, clue = game.delve.site, game.last_clue
    assert clue.true and clue.about != game.room.id
    assert {site.home[target] for target in game.world.edges} == {clue.about}
    assert kind is None or kind in site.areas[clue.about].encounters


def test_a_false_prophecy_calls_a_fight_harmless(visit):
    game = visit("flattering-head").do("ask-what-lies-ahead")
    assert (game.last_clue.kind, game.last_clue.true) == ("prophecy", False)
    assert "combat" in game.delve.site.areas[game.last_clue.about].encounters
    assert not game.world.edges


def test_tar_slows_the_party_until_it_is_sanded(visit):
    game = visit("treacle-floor")
    assert game.delve.ruled("slow") and len(game.suffering("hindered")) == len(game.heroes)
    game.do("spread-the-sand")
    assert not game.delve.ruled("slow") and not game.suffering("hindered")


def test_searching_finds_the_secret_door(visit):
    game = visit("leaning-flame")
    known = len(surroundings.exits(game.delve, game.room.id))
    game.do("search:leaning-cobwebs")
    assert len(surroundings.exits(game.delve, game.room.id)) > known


def test_the_way_back_is_blocked_but_can_be_forced(visit):
    game = visit("slamming-way")
    ((door, how),) = game.world.doors.items()
    assert how == "jammed" and game.offers("force")
    assert game.room.id in (game.delve.site.links[door].a, game.delve.site.links[door].b)


@pytest.mark.parametrize(
    ("scene", "condition"), [("masters-fountain", "gifted"), ("prentices-fountain", "dulled")]
)
def test_a_fountain_changes_one_skill_of_the_first_to_drink_for_up_to_six_hours(
    visit, scene, condition
):
    game = visit(scene).do("fountain:drink")
    (drinker,) = game.suffering(condition)
    assert drinker.condition(condition).skill
    assert 0 < drinker.condition(condition).until - game.state.minutes <= 360
    assert not game.offers("fountain:drink")


def test_a_face_from_home_joins_and_pays_on_reaching_daylight(visit):
    game = visit("face-from-home").do("cut-her-loose")
    assert len(game.world.companions) == 1
    coins = game.state.coins
    game.run(travelling.enter, game.delve.site.adventure.entrance)
    assert not game.world.companions and game.state.coins > coins


def test_poppies_force_a_night_in_camp(visit):
    game = visit("poppy-room")
    assert game.state.minutes - game.before["minutes"] >= 360


def test_the_green_door_leads_through_another_place_and_out(visit):
    game = visit("somewhere-else").do("go-through")
    assert game.state.area == game.delve.site.adventure.entrance != game.room.id
    assert game.state.minutes >= 120


@pytest.mark.parametrize(
    ("scene", "rule"),
    [
        ("low-roof", "no-large-weapons"),
        ("powder-store", "no-missiles"),
        ("lodestone-vault", "no-armour"),
        ("peat-smoke", "no-sight"),
        ("three-nails", "no-magic"),
        ("nothing-falls", "weightless"),
    ],
)
def test_a_rule_of_the_room_changes_a_fight_or_its_wounds(visit, scene, rule):
    def arrive(seed, ruled):
        game = visit(scene, outmatched=True, seed=seed)
        assert game.delve.ruled(rule)
        if not ruled:
            areas = game.delve.site.areas
            areas[game.room.id] = areas[game.room.id].model_copy(update={"rules": ()})
        return game.refresh()

    def fought(game):
        record, choices = [to_plain(game.do("attack").state.fight)], Stream("choices")
        while game.state.fight and not game.state.over and len(record) < 30:
            record.append([(o.id, o.chance, o.note) for o in game.options.values()])
            blows = [option for option in game.options if option.startswith(("attack", "cast"))]
            game.play(choices.pick(blows or list(game.options)))
        return record, to_plain(game.heroes), game.story

    def struck(game):
        blows = [Harm(severity="deadly", cause=cause, who="party") for cause in ("fall", "blade")]
        game.run(consequences.apply, blows * 2)
        return game.asked, to_plain(game.heroes)

    def dropped(game):
        game.run(consequences.apply, [Harm(severity="light", cause="fall", who="party")])
        return game.asked, to_plain(game.heroes)

    assert any(
        trial(arrive(seed, ruled=True)) != trial(arrive(seed, ruled=False))
        for seed in range(3)
        for trial in (fought, struck, dropped)
    )


def test_the_waterfall_spoils_what_is_carried_through_it(visit):
    game = visit("curtain-of-water")
    assert surroundings.held_back(game.delve) and game.delve.ruled("wet")
    game.do("dash-through")
    assert not game.state.torch_lit and not surroundings.held_back(game.delve)


def test_the_great_treasure_is_too_heavy_to_take_lightly(visit):
    game = visit("golden-builder").do("roll-it-along")
    assert max(item.pounds for item in game.world.pack) == 600
    assert len(game.suffering("hindered")) == len(game.heroes)


def test_the_wall_of_lore_can_be_copied_and_sold(visit):
    game = visit("written-wall").do("take-a-rubbing")
    assert any("treatise" in item.name and item.value for item in game.world.pack)


def test_the_mirror_sets_off_a_flaw(visit):
    assert any(visit("unkind-mirror", seed=seed).sheets_changed for seed in range(6))


@pytest.mark.parametrize(
    ("scene", "label"), [("made-to-measure", "step-up"), ("masterless-familiar", "be-taught")]
)
def test_a_gift_is_rewarded_and_magic_is_offered(visit, scene, label):
    game = visit(scene)
    assert not game.sheets_changed
    assert game.do(label).sheets_changed or game.asked


def test_the_creature_too_big_for_its_room_trades_news(visit):
    game = visit("grown-too-big").do("all-about-the-weather")
    assert game.last_clue.true and game.room.groups[0].folk in ("dragons", "giants")


def test_the_spring_heals_and_cures(visit):
    def health():
        return game.rules.characters.sheet(game.heroes[0], game.delve.house).meters[0].value

    game = visit("warm-spring")
    well = health()
    for _ in range(20):
        if health() == well:
            game.run(consequences.apply, (Harm(), Afflict(condition="cursed")), game.heroes[0])
    hurt = health()
    game.do("bathe")
    assert health() > hurt and not game.suffering("cursed")


def test_the_gong_makes_listening_impossible_until_it_is_stopped(visit):
    game = visit("endless-gong")
    assert not game.offers("listen") and game.suffering("dulled")
    assert not game.do("stuff-a-blanket").delve.ruled("no-hearing")


def test_numb_fingers_make_a_lock_harder(visit):
    trial = Trial("lockpicking", "moderate")
    numb, well = visit("numbing-frost"), visit("warm-spring")
    assert len(numb.suffering("dulled")) == len(numb.heroes)
    prospects = [game.rules.trials.prospect(game.delve, trial) for game in (numb, well)]
    assert (prospects[0].chance, prospects[0].note) != (prospects[1].chance, prospects[1].note)


@pytest.mark.parametrize(
    ("scene", "label", "condition", "opened"),
    [
        ("giants-loaf", "eat-a-slice", "enlarged", "lift-it-down"),
        ("dwindling-arch", "walk-through", "shrunk", "go-in-and-push"),
    ],
)
def test_a_change_of_size_puts_a_prize_within_reach(visit, scene, label, condition, opened):
    game = visit(scene).do(label)
    assert game.suffering(condition)
    won = len(game.world.overcome)
    assert len(game.do(opened).world.overcome) == won + 1


def test_the_stores_can_be_taken_or_spoiled(visit):
    game = visit("faction-stores")
    rations = game.state.rations
    assert game.do("take-what-you-can").state.rations == rations + 3 * len(game.heroes)
    assert set(visit("faction-stores").do("spoil-the-lot").world.attitudes.values()) == {"hostile"}


def test_the_true_map_shows_the_floor_and_the_false_one_lies_about_it(visit):
    true, false = visit("masons-floor").do("copy-the-plan"), visit("helpful-map").do("take-the-map")
    assert true.delve.site.adventure.goal in true.world.mapped
    assert not any(true.world.mapped.values())
    called_safe = [a for a, note in false.world.mapped.items() if note in CONTENT.words["safe"]]
    assert called_safe and all(false.delve.site.areas[area].encounters for area in called_safe)


def test_the_repeated_encounter_is_of_the_same_folk_and_need_not_be_fought(visit):
    game = visit("same-again")
    site, (group,) = game.delve.site, game.room.groups
    earlier = next(a for a in site.areas.values() if f"the {a.name}." in game.room.read_aloud)
    assert earlier.groups[0].folk == group.folk
    assert group.id in game.do("read-the-name").world.gone


def test_the_illusory_floor_swallows_those_who_trust_it(visit):
    game = visit("painted-floor").run(features.spring_traps)
    assert "closes over your head" in game.story and not game.state.torch_lit
    wary = visit("painted-floor").do("search:splendid-carpet", "feel-your-way")
    assert wary.run(features.spring_traps).state.torch_lit
