from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.render.map.scenes import block, site, thing, vault
from undercroft.adventure.chart import Knowledge, chart, referee_chart
from undercroft.adventure.places import Area
from undercroft.render.map import extent
from undercroft.render.map.labels import Placer
from undercroft.render.map.outline import WallOutline
from undercroft.render.map.symbols import symbols


def labels_of(seen):
    outline = WallOutline(seen)
    return Placer(outline, symbols(outline, seen.doorways)).labels()


def apart(a, b):
    return a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


ROOMS = st.tuples(
    st.integers(1, 3),
    st.integers(1, 3),
    st.sampled_from(["square", "round", "cave"]),
    st.integers(0, 9),
    st.one_of(st.none(), st.text("aW竜 ", min_size=1, max_size=200).map("x{}".format)),
)


@settings(max_examples=40, deadline=None)
@given(st.lists(ROOMS, min_size=1, max_size=9))
def test_labels_keep_clear_of_each_other_and_of_furniture(rooms):
    areas, notes = [], {}
    for n, (width, height, shape, crowd, note) in enumerate(rooms):
        cells = block(n % 3 * 4, n // 3 * 4, width, height)
        things = tuple(thing("table", cell) for cell in cells[:crowd])
        areas.append(Area(id=str(7**n), cells=cells, shape=shape, features=things))
        if note:
            notes[areas[-1].id] = note
    entered = {area.id for area in areas} - notes.keys()
    seen = chart(site(areas), 1, Knowledge(entered, mapped=notes))

    boxes = [label.box for label in labels_of(seen)]
    tables = [(*symbol.at, *symbol.size) for symbol in symbols(WallOutline(seen), ())]
    left, top, width, height = extent(seen)
    assert len(boxes) == len(rooms)
    assert all(apart(a, b) for a, b in combinations(boxes, 2))
    for box in boxes:
        assert all(
            apart(box, (x - w / 2, y - h / 2, x + w / 2, y + h / 2)) for x, y, w, h in tables
        )
        assert left <= box.left < box.right <= left + width
        assert top <= box.top < box.bottom <= top + height


def test_a_number_sits_in_its_room_or_points_to_it():
    place = vault()
    for label in labels_of(referee_chart(place, 1)):
        x, y = label.points_to or label.box.middle
        assert (x // 1, y // 1) in place.areas[label.rows[0]].cells
        # Room 5 is a single cell with a cage in it.
        assert bool(label.points_to) == (label.rows == ("5",))


def test_a_number_stands_on_dry_ground_if_there_is_any():
    river = block(0, 2, 5, 1)
    hall = site([Area(id="1", cells=block(0, 0, 5, 5))], water=river)
    (label,) = labels_of(referee_chart(hall, 1))
    assert set(label.box.cells()).isdisjoint(river)
