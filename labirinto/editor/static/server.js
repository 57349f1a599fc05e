// Requests to Python: edits go one at a time, in order, and the checklist is fetched after them.

const FORBIDDEN = 403; // another editor has the port now
const REACTION_TIME = 300; // in milliseconds

const waiting = [];
let sending = false;
let checking = false;
let revision, checked;
let changedElsewhereAt = -Infinity;

/** What the page does on each event: main.js fills it in. */
export const on = { state() {}, checklist() {}, busy() {}, failure() {} };

export const isBusy = () => sending;

/** Whether a gesture begun at that time was aimed at a board that has since been replaced. */
export const isOutdated = (time) => time < changedElsewhereAt + REACTION_TIME;

/** Ask for an edit. The promise resolves once its outcome is on screen. */
export function send(edit) {
  return new Promise((done) => {
    waiting.push({ edit, done });
    if (!sending) sendAll();
  });
}

async function sendAll() {
  sending = true;
  on.busy();
  while (waiting.length) {
    const { edit, done } = waiting.shift();
    if (!isSuperseded(edit)) await deliver(edit);
    done();
  }
  sending = false;
  on.busy();
}

/** A field's text need not be sent when the next one only adds to it. */
function isSuperseded(edit) {
  const next = waiting[0]?.edit;
  return "text" in edit && edit.visit === next?.visit && next.text.startsWith(edit.text);
}

async function deliver(edit) {
  const response = await fetch("edit", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ...edit, revision }),
  }).catch(() => undefined);
  if (!response?.ok) {
    on.failure(!response || response.status === FORBIDDEN);
    return;
  }
  const state = await response.json();
  const isUnasked = state.refusal || edit.do === "look";
  const hasChangedElsewhere = isUnasked && revision !== undefined && state.revision !== revision;
  if (hasChangedElsewhere) changedElsewhereAt = performance.now();
  // The edits that wait were meant for another board than this one.
  if (state.refusal || hasChangedElsewhere) for (const { done } of waiting.splice(0)) done();
  revision = state.revision;
  on.state(state, edit, waiting.length === 0);
  updateChecklist();
}

/** Fetch the checklist, and again for as long as states arrive meanwhile. */
async function updateChecklist() {
  checked = false;
  if (checking) return;
  checking = true;
  while (!checked) {
    checked = true;
    const response = await fetch("checklist").catch(() => undefined);
    if (response?.ok) on.checklist(await response.json());
  }
  checking = false;
}
