// Brings part of the page into line with fresh HTML, keeping focus, scroll and half-typed text.

export function patch(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  patchChildren(element, template.content);
}

const keyOf = (node) => `${node.nodeName}/${node.dataset?.key ?? node.getAttribute?.("id") ?? ""}`;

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
  if (old.matches("option") && changed("selected")) old.selected = fresh.defaultSelected;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open" || !changed(name)) continue;
    if (fresh.hasAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
    else old.removeAttribute(name);
  }
  patchChildren(old, fresh);
}
