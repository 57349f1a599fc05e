// Saying whether the work is saved and, when it is not, the ways out.

import { part, words } from "./dom.js";
import { isBusy, send } from "./link.js";

const dialog = part("trouble-dialog");
let file = {};

export function showFile(state) {
  const before = file.trouble;
  file = state;
  document.title = `${file.file} - labirinto`;
  part("file").textContent = file.file;
  part("file").title = part("folder").textContent = file.folder;
  part("notes").textContent = file.notes.join("\n");
  part("trouble-refusal").textContent = file.refusal ?? "";
  if (!file.trouble) dialog.close();
  else if (file.trouble.message !== before?.message) ask(file.trouble);
}

export function showStopped() {
  file = { ...file, trouble: { kind: "stopped", message: words.stopped } };
  ask(file.trouble);
}

export function showStatus() {
  const settled = file.isNew ? words.isNew : words.saved;
  part("status").textContent = isBusy() ? words.saving : settled;
  part("status").hidden = Boolean(file.trouble);
  part("unsaved").hidden = !file.trouble;
}

function ask({ kind, message, freeName }) {
  part("trouble-title").textContent = words.troubles[kind];
  part("trouble-message").textContent = message;
  part("copy-name").value = freeName ?? "";
  for (const way of dialog.querySelectorAll("[data-for]")) {
    way.hidden = !way.dataset.for.includes(kind);
  }
  if (!dialog.open) dialog.showModal();
  // Not a button: someone who was typing would press it with the next space.
  (kind === "kept" ? part("copy-name") : part("trouble-title")).focus();
}

part("unsaved").onclick = () => ask(file.trouble);
part("reload").onclick = () => send({ do: "reload" });
part("overwrite").onclick = () => send({ do: "overwrite" });
part("retry").onclick = () => send({ do: "look" });
part("copy").onsubmit = (event) => {
  event.preventDefault();
  send({ do: "copy", name: part("copy-name").value });
};
window.onbeforeunload = (event) => {
  if (isBusy() || file.hasUnsavedWork) event.preventDefault();
};
