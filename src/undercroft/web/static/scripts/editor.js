// The dialog in which a room or the story is written.
import { byId, on } from "./page.js";
import { request, whileBusy } from "./requests.js";
import { Typing } from "./typing.js";

// `here` is the adventure's address. `inTurn` queues some work, and `edit` sends a change.
export function offerEditor(here, { inTurn, edit }) {
  let typing = null;

  on("click", "[data-edits]", ({ dataset }) => inTurn(() => openEditor(dataset.edits)));
  on("click", "#discard", () => typing.forget());

  // It opens with whatever was typed there and not saved, in this tab or another.
  async function openEditor(area) {
    const reply = await request(`${here}/fields?${new URLSearchParams({ area })}`);
    if (!reply) return;
    byId("fields").innerHTML = await reply.text();
    byId("editor-title").textContent = area ? `Edit area ${area}` : "Edit the story";
    typing = new Typing(`${here} ${byId("changes").dataset.seed} ${area}`, byId("changes"));
    const { restored, clashes, strays } = typing.restore();
    byId("unsaved").hidden = !restored;
    byId("strays").hidden = !strays.length;
    byId("strays").querySelector("textarea").value = strays.join("\n\n");
    for (const [field, saved] of clashes) {
      const textContent = `Changed elsewhere to: ${saved || "nothing"}`;
      field.after(Object.assign(document.createElement("small"), { className: "clash", textContent }));
    }
    if (!byId("editor").open) byId("editor").showModal();
  }

  on("submit", "#changes", (form, event) => {
    event.preventDefault();
    const [{ area }, sent] = [form.dataset, typing];
    const save = async () => {
      if (!(await edit({ do: "change", area, ...sent.changes() }))) return openEditor(area);
      sent.forget();
      byId("editor").close();
    };
    whileBusy(event.submitter ?? form, () => inTurn(save));
  });
}
