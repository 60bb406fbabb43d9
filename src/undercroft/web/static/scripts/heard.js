// What the table made of a player's words: what it did, its answer, and what they may have meant.
import { byId } from "./page.js";

let shownAt = 0;

const line = (className, textContent) =>
  Object.assign(document.createElement("p"), { className, textContent });

function button({ label }, pick) {
  const made = byId("meant").content.firstElementChild.cloneNode();
  made.dataset.order = JSON.stringify({ do: "type", pick });
  made.textContent = label;
  return made;
}

export function showHeard({ revision, did = [], offered = [], reply }) {
  const [holder, parts] = [byId("heard"), []];
  if (did.length) parts.push(line("did", did.map((label) => `→ ${label}`).join(" ")));
  if (reply) parts.push(line("reply", reply));
  if (offered.length) {
    const ask = offered.length > 1 ? "Which do you mean?" : "Is this what you do?";
    parts.push(line("ask", ask), ...offered.map(button));
  }
  if (holder.contains(document.activeElement)) byId("choices").focus({ preventScroll: true });
  holder.replaceChildren(...parts);
  shownAt = revision ?? 0;
  if (parts.length) byId("pages-end").scrollIntoView({ block: "nearest" });
}

// What was offered or answered no longer holds once the game has moved on.
export function forgetHeard(revision) {
  if (revision > shownAt) byId("heard").replaceChildren();
}
