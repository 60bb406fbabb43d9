// Sets out a counter for each fighter in the room, rank facing rank. They show sides and ranks,
// and are no part of the rules: nobody has a square.

const SVG = "http://www.w3.org/2000/svg";
const FIGURE = "M0-19a8 8 0 1 0 .1 0zM-14 16q0-17 14-17t14 17z";
const GAP = 50;
const LINES = { "party back": -2, "party front": -1, "foes front": 1, "foes back": 2 };

// Each has a `cost` if it is on furniture or over a drop, which a counter shuns while it can.
function placesIn(map, area) {
  const [box, places] = [area.getBBox(), []];
  const taken = map.svg.querySelector(".map-taken");
  for (let x = box.x + GAP / 2; x < box.x + box.width; x += GAP) {
    for (let y = box.y + GAP / 2; y < box.y + box.height; y += GAP) {
      const point = Object.assign(map.svg.createSVGPoint(), { x, y });
      if (area.isPointInFill(point)) places.push({ x, y, cost: taken?.isPointInFill(point) ? 500 : 0 });
    }
  }
  return places;
}

// For the referee's map, which is drawn without the party. It stands clear of the numbers.
export function setOutParty(map, areaIds) {
  for (const marker of map.holder.querySelectorAll(".map-party")) marker.remove();
  for (const area of [...new Set(areaIds)].map((id) => map.area(id)).filter(Boolean)) {
    const { x, y, width, height } = area.getBBox();
    const numbers = [...map.svg.querySelectorAll(".map-label")].map((text) => text.getBBox());
    const far = (place) =>
      Math.hypot(place.x - x - width / 2, place.y - y - height / 2) +
      place.cost +
      1000 * numbers.some((box) => covers(place, box));
    const [place] = placesIn(map, area).sort((a, b) => far(a) - far(b));
    if (!place) continue;
    const transform = `translate(${place.x} ${place.y})`;
    const marker = element("g", { class: "map-party set-out", transform });
    marker.dataset.party = area.dataset.area;
    marker.append(element("circle", { r: 31 }), element("path", { d: FIGURE }));
    map.svg.append(marker);
  }
}

function covers({ x, y }, box) {
  const across = Math.abs(x - box.x - box.width / 2) < box.width / 2 + GAP;
  return across && Math.abs(y - box.y - box.height / 2) < box.height / 2 + GAP / 2;
}

export function setOutCounters(map, areaId, cards) {
  map.svg?.querySelector(".counters")?.remove();
  const area = areaId && map.area(areaId);
  const box = area && area.getBBox();
  if (!box?.width) return;
  const places = placesIn(map, area);
  const layer = map.svg.appendChild(element("g", { class: "counters" }));
  for (const [line, depth] of Object.entries(LINES)) {
    const rank = cards.filter(({ dataset }) => `${dataset.side} ${dataset.rank}` === line);
    rank.forEach((card, n) => {
      const offsets = [depth * GAP * 1.1, (n - (rank.length - 1) / 2) * GAP + 1];
      const [dx, dy] = box.width >= box.height ? offsets : offsets.reverse();
      const far = ({ x, y, cost }) =>
        cost + Math.hypot(x - box.x - box.width / 2 - dx, y - box.y - box.height / 2 - dy);
      const place = places.sort((a, b) => far(b) - far(a)).pop();
      if (place) layer.append(counter(card, place));
    });
  }
}

function counter(card, { x, y }) {
  const kinds = [...card.classList].filter((name) => name !== "fighter").join(" ");
  const group = element("g", { class: `counter ${kinds}`, transform: `translate(${x} ${y})` });
  const letter = element("text", { y: 8.5 });
  letter.textContent = card.querySelector(".token").textContent;
  group.append(element("circle", { r: 21 }), letter);
  return group;
}

function element(name, attributes) {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  return made;
}
