"""How a prompt's choices are arranged for the eye."""

from types import SimpleNamespace

from undercroft.web import pages
from undercroft.web.tables import menus


def choice(subject, folded):
    named = {"id": "wait", "verb": "wait", "label": "Wait", "note": "", "heading": ""}
    blank = dict.fromkeys(("target", "default", "boxes", "chance", "final"))
    return SimpleNamespace(subject=subject, folded=folded, **named, **blank)


def test_a_drawer_does_not_repeat_the_heading_above_it():
    choices = [choice("The fight", False), choice("The fight", True), choice("Light", True)]
    menu = menus.menu(SimpleNamespace(choices=choices), SimpleNamespace(exits=()))
    subject = pages.macro("table/choices", "subject")
    fight, light = (subject(heading, None, None, True) for heading in menu.seldom)
    assert "<summary>The fight: more</summary>" in fight
    assert "<summary>Light</summary>" in light
