// Made by Undercroft. Run it once: it adds the adventure to this world, and then removes itself.
const { name, journal, scenes, pictures } = foundry.utils.deepClone(this.flags.undercroft ?? {});
if (!game.user.isGM) return ui.notifications.error("Only a game master can import an adventure.");
if (!scenes) return ui.notifications.error("Import the file into this macro again, and then run it.");

const picker = foundry.applications.apps.FilePicker.implementation;
for (const scene of scenes) {
  const file = scene.background.src;
  const bytes = Uint8Array.from(atob(pictures[scenes.indexOf(scene)]), (letter) => letter.charCodeAt(0));
  const picture = new File([bytes], file, { type: "image/png" });
  const sent = await picker.upload("data", `worlds/${game.world.id}`, picture, {}, { notify: false });
  if (!sent?.path) return ui.notifications.error("The map could not be uploaded, so nothing was imported.");
  scene.background.src = sent.path;
}

const entry = await JournalEntry.implementation.create(journal);
for (const scene of scenes) {
  scene.journal = entry.id;
  for (const note of scene.notes) note.entryId = entry.id;
  // From version 14 the picture belongs to a level of the scene, and each token stands on one.
  if (game.release.generation >= 14) {
    const level = "defaultLevel0000";
    const background = { src: scene.background.src, color: scene.backgroundColor };
    scene.levels = [{ _id: level, name, background }];
    for (const token of scene.tokens) token.level = level;
    delete scene.background;
    delete scene.backgroundColor;
  }
  await Scene.implementation.create(scene);
}
await this.delete();
ui.notifications.info("The adventure is in the Scenes and Journal tabs.");
