// The talk with Python: edits go one at a time, in order, and the review follows on its own.

const FORBIDDEN = 403; // another editor has the port now

const waiting = [];
let sending = false;
let reviewing = false;
let revision, reviewed;

/** What the page does on each event: main.js fills it in. */
export const on = { state() {}, review() {}, busy() {}, failure() {} };

export const isBusy = () => sending;

/** Ask for an edit. The promise is kept once its outcome is on screen. */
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

/** A field's text need not be sent when a newer one is next. */
function isSuperseded(edit) {
  const next = waiting[0]?.edit;
  return "text" in edit && edit.do === next?.do && String(edit.cell) === String(next.cell);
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
  revision = state.revision;
  if (!reviewing) catchUp();
  // What was asked for next was meant for a board that did not come about.
  if (state.refusal) for (const { done } of waiting.splice(0)) done();
  on.state(state, edit, waiting.length === 0);
}

async function catchUp() {
  reviewing = true;
  while (reviewed !== revision) {
    reviewed = revision;
    const response = await fetch("review").catch(() => undefined);
    if (response?.ok) on.review(await response.json());
  }
  reviewing = false;
}
