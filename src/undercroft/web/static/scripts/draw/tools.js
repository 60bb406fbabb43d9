// What each tool makes of a tap, and of a drag along a trail of squares.
import { between, bounds, boxPath, cellsPath, cornersOf, feet, isStraight, linePath, same, shifted } from "./cells.js";

const option = (name) => document.querySelector(`#options [name=${name}]:checked`).value;
const idOf = (thing) => thing.id.slice(thing.id.indexOf("/") + 1);

// The step that moves a thing, which was taken hold of at `from`.
export function moving(thing, from, to) {
  if (thing.kind === "room") return { do: "move", area: idOf(thing), by: between(from, to) };
  if (thing.kind === "passage") return { do: "bend", area: idOf(thing), cell: to };
  return thing.kind === "feature" ? { do: "move-furniture", feature: idOf(thing), cell: to } : null;
}

// `send` takes a step, or nothing. `choose` takes a thing's id, and `floor` gives the one shown.
export function makeTools(board, { send, choose, floor, tell }) {
  const here = (step) => send({ floor: floor(), ...step });
  let first = null; // of two areas to join

  function boxing(anchor, end) {
    const box = (trail) => bounds([anchor, trail.at(-1)]);
    return {
      preview: (trail) => ({ outline: boxPath(box(trail)), label: feet(box(trail)) }),
      end: (trail) => end(box(trail)),
    };
  }

  function carrying(thing, from) {
    const cells = thing.kind === "room" ? thing.cells : [from];
    return {
      preview: (trail) => ({
        outline: cellsPath(cells.map((cell) => shifted(cell, between(from, trail.at(-1))))),
        label: thing.name,
      }),
      end: (trail) => send(same(from, trail.at(-1)) ? null : moving(thing, from, trail.at(-1))),
    };
  }

  const select = {
    resizes: true,
    cursor: (cell) => ({ undefined: "pan", link: "pick" })[board.thingAt(cell)?.kind] ?? "move",
    tap: (cell) => choose(board.thingAt(cell)?.id ?? ""),
    drag(cell, { handle, touch, keyboard }) {
      const chosen = board.selected();
      if (handle) {
        return boxing(handle.opposite, (box) => send({ do: "resize", area: idOf(chosen), box }));
      }
      const thing = board.thingAt(cell);
      if (!thing || thing.kind === "link") return null;
      // A finger that lands on something else means to move the map.
      const loose = thing === chosen || !(touch || keyboard);
      return loose ? carrying(thing, cell) : null;
    },
  };

  const room = {
    tap(cell) {
      if (board.areaAt(cell)?.kind === "room") return choose(board.areaAt(cell).id);
      const box = [...shifted(cell, [-1, -1]), ...shifted(cell, [1, 1])];
      here({ do: "room", box, shape: option("shape") });
    },
    drag(cell) {
      const within = board.areaAt(cell);
      return boxing(cell, (box) =>
        within?.kind === "room"
          ? send({ do: "extend", area: idOf(within), box })
          : here({ do: "room", box, shape: option("shape") }),
      );
    },
  };

  const join = (from, to) => send({ do: "join", area: idOf(from), to: idOf(to), door: option("ends") });
  const corridor = {
    reset: () => (first = null),
    tap(cell) {
      const [from, area] = [first, board.areaAt(cell)];
      first = null;
      if (!area) return here({ do: "dig", points: [cell], door: option("ends") });
      if (from && from.id !== area.id) return join(from, area);
      first = area;
      choose(area.id);
      tell("Now pick the room to join it to");
    },
    drag: () => ({
      preview: (trail) => ({ outline: linePath(cornersOf(trail)) }),
      end(trail) {
        first = null;
        const [from, to] = [trail[0], trail.at(-1)].map(board.areaAt);
        const crossed = new Set(trail.map(board.areaAt).filter(Boolean));
        const plain = crossed.size === 2 && from?.kind === "room" && to?.kind === "room" && from !== to;
        const level = between(trail[0], trail.at(-1)).includes(0);
        if (plain && isStraight(trail) && !level) join(from, to);
        else here({ do: "dig", points: cornersOf(trail), door: option("ends") });
      },
    }),
  };

  return {
    select,
    room,
    corridor,
    door: { tap: (cell) => here({ do: "door", cell, kind: option("door") }) },
    stairs: { tap: (cell) => here({ do: "stairs", cell, kind: option("stairs") }) },
    furniture: { tap: (cell) => here({ do: "furniture", cell, glyph: option("glyph") }) },
    erase: {
      tap: (cell) => here({ do: "erase", box: [...cell, ...cell] }),
      drag: (cell) => boxing(cell, (box) => here({ do: "erase", box })),
    },
  };
}
