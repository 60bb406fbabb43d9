"""The search, with a bestiary in which a fight costs its might times the square of its number."""

from pluck import Plucky

from undercroft.crawl.encounters.costs import AS_WRITTEN
from undercroft.crawl.encounters.search import Search
from undercroft.crawl.encounters.sparring import Cost
from undercroft.crawl.protocol.species import Species
from undercroft.crawl.protocol.stocking import Brief, Order
from undercroft.engine.streams import Stream

GRADES = (0.25, 0.5, 2, 4, 8)


class Beast(Species):
    might: int

    def numbers(self):
        return {"might": self.might}


BESTIARY = {
    name: Beast(name=name, folk=["beasts"], might=might)
    for name, might in (("Rat", 1), ("Wolf", 10), ("Bear", 100))
}


class Squares(Search):
    def cost(self, rank):
        grade = 1 if rank.grade == AS_WRITTEN else GRADES[rank.grade]
        return Cost(rank.species.might * grade * rank.number**2, 4)

    def most(self, species):
        return 4

    def grades(self, species):
        return len(GRADES)


class Escorted(Squares):
    escorts = True


def found(target, number="any", search=Squares, **order):
    """All that twenty seeds find: each a tuple of a name, a number and what scales its might."""
    brief = Brief([Plucky(id="", name="Ash")] * 4, 1, "fair", 1, 1, 6, {})
    order = Order("beasts", "equal", number, **order)
    return {
        tuple(
            (species.name, count, 1 if grade == AS_WRITTEN else GRADES[grade])
            for species, count, grade in search(Stream(n), brief, order, target).run(BESTIARY).ranks
        )
        for n in range(20)
    }


def test_the_kind_and_the_number_are_chosen_before_any_figure_is_changed():
    assert found(95) == {(("Wolf", 3, 1),), (("Bear", 1, 1),)}
    assert found(95, "several") == {(("Wolf", 3, 1),)}


def test_figures_change_only_when_nothing_suits_as_it_is_written():
    assert found(21, "one") == {(("Wolf", 1, 2),)}
    assert found(190, "one") == {(("Bear", 1, 2),)}


def test_a_factions_crowds_keep_to_its_kind_but_its_leader_need_not():
    assert found(36, "several", like="Rat") in ({(("Rat", 3, 4),)}, {(("Rat", 4, 2),)})
    assert found(9, "one", like="Rat") == {(("Wolf", 1, 1),)}


def test_a_kind_that_is_named_is_used_however_badly_it_suits():
    assert found(1000, "one", kind="Rat") == {(("Rat", 1, 8),)}


def test_a_kind_that_the_scene_rejects_is_used_only_if_there_is_no_other():
    assert found(95, rejected=("Bear",)) == {(("Wolf", 3, 1),)}
    assert found(95, rejected=tuple(BESTIARY)) == found(95)


def test_a_leader_who_is_too_weak_gets_an_escort_unless_the_scene_has_it_alone():
    assert found(28, "one", Escorted) == {(("Wolf", 1, 1), ("Rat", 3, 1))}
    assert all(len(ranks) == 1 for ranks in found(28, "one", Escorted, alone=True))
