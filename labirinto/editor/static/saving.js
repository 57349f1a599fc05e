// Saying whether the work is saved and, when it is not, what can be done about it.

import { isTextField, labels, part, showLabel } from "./dom.js";
import { isBusy, send } from "./server.js";

const dialog = part("problem-dialog");
let file = {};
let lastAsked; // the message of the problem that the dialog last showed

export function showFile(state) {
  file = state;
  document.title = `${file.file} - labirinto`;
  part("file").textContent = file.file;
  for (const element of document.querySelectorAll(".folder")) element.textContent = file.folder;
  part("problem-refusal").textContent = file.refusal ?? "";
  if (!file.problem) {
    lastAsked = undefined;
    dialog.close();
  } else if (file.problem.message !== lastAsked) askUnlessTyping();
}

export function showStopped() {
  file = { ...file, problem: { kind: "stopped", message: labels("problem-message").stopped } };
  askUnlessTyping();
}

export function showStatus() {
  const settled = file.isNew ? "new" : "saved";
  showLabel("status", isBusy() ? "saving" : settled);
  part("status").hidden = Boolean(file.problem);
  part("unsaved").hidden = !file.problem;
}

/** A dialog would interrupt someone who is typing. Meanwhile the red button at the top warns. */
function askUnlessTyping() {
  if (dialog.open || !isTextField(document.activeElement)) ask();
}

function ask() {
  const { kind, message, freeName } = file.problem;
  lastAsked = message;
  showLabel("problem-title", kind);
  part("problem-message").textContent = message;
  part("copy-name").value = freeName ?? "";
  for (const choice of dialog.querySelectorAll("[data-for]")) {
    choice.hidden = !choice.dataset.for.includes(kind);
  }
  part("save-copy").classList.toggle("primary", kind === "protected");
  if (!dialog.open) dialog.showModal();
  // No button gets the focus: someone who draws by keyboard would press it with the next space.
  (kind === "protected" ? part("copy-name") : part("problem-title")).focus();
}

part("unsaved").onclick = ask;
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
