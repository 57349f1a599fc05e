// Sending the teacher's changes, one request at a time. A change that could not be saved is kept,
// and stays on the screen, until it is saved or the teacher drops it.

import { morph } from "./morph.js";

const CONFLICT = 409;
const page = document.body;
const problem = document.getElementById("problem");

let unsaved = null; // the changes not yet sent, merged
let queue = Promise.resolve();

const shown = () => document.getElementById("bar").dataset; // which state of the class is shown

/** Whether what was typed in the field cannot be saved, such as a grade of 85. */
export const isRejected = (field) => field.validity.patternMismatch || field.validity.valueMissing;

export const rejectedField = () => [...document.querySelectorAll("[data-field]")].find(isRejected);

/** Keep a change, to be sent by the next `save`. */
export function note(changes) {
  unsaved = merged(unsaved, changes);
  if (page.dataset.state === "saved") page.dataset.state = "saving";
}

function merged(earlier, later) {
  const all = { ...earlier, ...later };
  for (const name of ["verdicts", "weights", "marks"]) {
    if (name in all) all[name] = { ...earlier?.[name], ...later?.[name] };
  }
  return all;
}

function inTurn(task) {
  queue = queue.then(task, task);
  return queue;
}

/** Send what was noted, and show the outcome. Tells whether everything is saved. */
export function save() {
  return inTurn(async () => {
    while (unsaved) {
      if (problem.dataset.kind === "conflict") return false; // the teacher must choose first
      const changes = unsaved;
      unsaved = null;
      page.dataset.state = "saving";
      const isSaved = await post(page.dataset.saveTo, { seen: shown().revision, ...changes });
      if (!isSaved) unsaved = merged(changes, unsaved);
      if (isSaved || problem.dataset.kind === "conflict") await refresh();
      if (!isSaved) return false;
    }
    page.dataset.state = rejectedField() ? "failed" : "saved";
    return !rejectedField();
  });
}

/** Save before the page is left. If a field cannot be saved, say what is wrong with it. */
export async function saveAll() {
  const isSaved = await save();
  rejectedField()?.reportValidity();
  return isSaved;
}

/** Ask for something after which the whole page is out of date, and tell if it was done. */
export async function act(url) {
  if (!(await saveAll())) return false;
  const isDone = await inTurn(() => post(url, { seen: shown().revision }));
  if (isDone) location.reload();
  else problem.dataset.kind = "refusal";
  return isDone;
}

async function post(url, body) {
  const response = await fetch(url, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  }).catch(() => null);
  problem.hidden = Boolean(response?.ok);
  delete problem.dataset.kind;
  if (response?.ok) return true;
  const reply = await response?.json().catch(() => null);
  problem.dataset.kind = response?.status === CONFLICT ? "conflict" : "failure";
  problem.querySelector(".why").textContent = reply?.message ?? problem.dataset.unreachable;
  page.dataset.state = "failed";
  return false;
}

export async function fetchPage(url) {
  const response = await fetch(url).catch(() => null);
  return response?.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
}

async function refresh() {
  const url = new URL(location);
  url.searchParams.set("live-only", "");
  const fresh = await fetchPage(url);
  const isBeingEdited = (field) =>
    field === document.activeElement || field.dataset.field in (unsaved ?? {}) || isRejected(field);
  const focused = document.activeElement.id;
  for (const model of fresh?.querySelectorAll("[data-live]") ?? []) {
    const part = document.getElementById(model.id);
    if (part) morph(part, model, isBeingEdited);
  }
  // A proposition that was moved to another topic is another element now.
  if (document.activeElement.id !== focused) document.getElementById(focused)?.focus();
}

/** Show what changed while this tab was out of sight, or while a field had the focus. */
function catchUp() {
  return inTurn(async () => {
    if (unsaved) return;
    const { revision } = shown();
    await refresh();
    if (shown().revision !== revision && !unsaved) location.reload();
  });
}

problem.addEventListener("click", async ({ target }) => {
  const { choice } = target.dataset;
  if (!choice) return;
  const { kind } = problem.dataset;
  delete problem.dataset.kind;
  problem.hidden = true;
  if (choice === "drop") unsaved = null;
  if ((await save()) && (choice === "drop" || kind === "conflict")) location.reload();
});

addEventListener("focus", catchUp);
addEventListener("focusout", ({ target }) => target.dataset.field && catchUp());
addEventListener("beforeunload", (event) => {
  if (!unsaved && !rejectedField()) return;
  save();
  event.preventDefault();
});
