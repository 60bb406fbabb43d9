// Brings part of the page into line with fresh HTML, keeping focus, scroll and half-typed text.

export function patch(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  patchChildren(element, template.content);
}

// Whatever can be pressed, picked or typed in is known by what it stands for, never by its place.
const IDS = ["data-key", "id", "data-order", "data-ruling", "name"];

function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const id = IDS.map((name) => node.getAttribute(name)).find((value) => value !== null);
  const stands = node.matches("option, button[name], [type=checkbox], [type=radio]");
  return `${node.nodeName}/${id ?? ""}/${stands ? node.value : ""}`;
}

// What the user has picked in each list, until its form is reset.
const picked = new WeakMap();
document.addEventListener("change", ({ target }) => {
  if (!target.matches("select") || "onChange" in (target.form?.dataset ?? {})) return;
  picked.set(target, target.selectedOptions[0]);
  target.setCustomValidity("");
});
document.addEventListener("reset", ({ target }) => {
  for (const list of target.querySelectorAll("select")) {
    picked.delete(list);
    list.setCustomValidity("");
  }
});

// If what was picked has gone, nothing takes its place: the form waits for a new choice.
function settle(list) {
  const option = picked.get(list);
  if (!option) {
    list.selectedIndex = Math.max(0, [...list.options].findIndex((one) => one.defaultSelected));
  } else if (list.contains(option)) option.selected = true;
  else {
    list.selectedIndex = -1;
    list.setCustomValidity("What you had chosen is no longer there. Choose again.");
  }
}

function patchChildren(parent, source) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    if (!spare.has(keyOf(node))) spare.set(keyOf(node), []);
    spare.get(keyOf(node)).push(node);
  }
  const pairs = [...source.childNodes].map((fresh) => [spare.get(keyOf(fresh))?.shift(), fresh]);
  for (const node of [...spare.values()].flat()) if (node.id !== "toast") node.remove();
  let next = parent.firstChild;
  for (const [old, fresh] of pairs) {
    // Moving an element would take its focus away, so it is the text that makes room.
    while (old?.nodeType === Node.ELEMENT_NODE && next?.nodeType === Node.TEXT_NODE) {
      const text = next;
      next = next.nextSibling;
      text.remove();
    }
    if (old && old === next) next = next.nextSibling;
    else parent.insertBefore(old ?? fresh, next);
    if (old && !old.isEqualNode(fresh)) patchNode(old, fresh);
  }
}

function patchNode(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  const changed = (name) => old.getAttribute(name) !== fresh.getAttribute(name);
  if (old.matches("input") && changed("value")) old.value = fresh.value;
  if (old.matches("input") && changed("checked")) old.checked = fresh.checked;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open" || !changed(name)) continue;
    if (fresh.hasAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
    else old.removeAttribute(name);
  }
  patchChildren(old, fresh);
  if (old.matches("select")) settle(old);
}
