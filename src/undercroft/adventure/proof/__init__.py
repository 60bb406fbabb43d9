"""The proof that an adventure can be finished. It needs no rule set."""

from undercroft.adventure.integrity import broken_references
from undercroft.adventure.model import Adventure
from undercroft.adventure.proof.clock import check_clock
from undercroft.adventure.proof.fairness import check_fairness
from undercroft.adventure.proof.geometry import check_geometry
from undercroft.adventure.proof.routes import SureOrder, check_routes, sure_order
from undercroft.adventure.proof.steps import Steps
from undercroft.adventure.proof.story import check_story
from undercroft.adventure.proof.verdict import Findings, Verdict
from undercroft.adventure.proof.wording import check_wording
from undercroft.adventure.site import Site

__all__ = ["SureOrder", "Verdict", "prove", "sure_order"]


def prove(adventure: Adventure) -> Verdict:
    """Hold the adventure to every guarantee. It is sound if the verdict has no faults."""
    site = Site(adventure)
    broken = broken_references(adventure, site)
    if broken:
        # The other checks follow ids, so they have to wait until these are mended.
        return Verdict(tuple(broken), ())
    findings = Findings()
    steps = Steps(site)
    for follow in (check_routes, check_clock, check_story):
        follow(steps, findings)
    for check in (check_fairness, check_geometry, check_wording):
        check(site, findings)
    return findings.verdict()
