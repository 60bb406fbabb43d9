// The map alone, for a screen that the whole room can see.
import { connect } from "./live.js";
import { MapView } from "./map.js";

const map = new MapView(document.getElementById("map"));

connect(({ panels = {}, area, fighting }) => {
  if ("map" in panels) map.load(panels.map);
  if (fighting && area) map.closeIn(area);
  else map.follow(area);
});
