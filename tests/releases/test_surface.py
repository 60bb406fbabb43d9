from tests.releases import surface


def test_every_public_name_flag_key_and_route_of_a_release_is_still_there():
    pinned = surface.pinned()
    assert {line.split()[0] for line in pinned} == {"python", "command", "json", "route"}
    gone = "\n  ".join(surface.broken(pinned, surface.present()))
    assert not gone, (
        f"Users' programs rely on these, which have been removed or changed:\n  {gone}\n"
        "Put them back. A new name can stand beside an old one."
    )


def test_a_renamed_flag_or_a_new_need_is_a_break_and_an_addition_is_not():
    pins = {"command a --x", "command a needs no more than (FILE)"}
    assert not surface.broken(
        pins, {"command a --x", "command b", "command a needs no more than ()"}
    )
    changed = {"command a --y", "command a needs no more than (FILE, --y)"}
    assert surface.broken(pins, changed) == sorted(pins)
