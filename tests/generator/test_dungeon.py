import networkx as nx
import pytest

from undercroft.content.theme_content import content_for
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.generator.layouts import LAYOUTS
from undercroft.generator.making import draft
from undercroft.generator.options import Options


@pytest.mark.parametrize("layout", LAYOUTS)
def test_what_lies_on_every_way_to_a_room_is_what_networkx_finds(layout):
    options = Options(seed="1", layout=layout, rooms=25, floors=2)
    _, dungeon = draft(options, find_ruleset("realms"), content_for("prison"))
    graph = nx.MultiDiGraph()
    for link in dungeon.links:
        graph.add_edge(link.a, link.b, link.id)
        if not link.one_way:
            graph.add_edge(link.b, link.a, link.id)

    def cut_off(room, areas=(), links=()):
        left = nx.restricted_view(graph, areas, links)
        return dungeon.entrance not in left or not nx.has_path(left, dungeon.entrance, room)

    for rooms in dungeon.rooms.values():
        for room in rooms:
            before = [other for other in rooms if other != room and cut_off(room, [other])]
            assert dungeon.rooms_before(room) == before
            only = [
                link
                for link in dungeon.links_at[room]
                if link.cell and link.kind in ("door", "opening", "stuck")
                if cut_off(room, links=[(link.beyond(room), room, link.id)])
            ]
            assert dungeon.way_back(room) == next(iter(only), None)
