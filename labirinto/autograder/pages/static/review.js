// What every page of the review does. The templates say what each control is for:
//   data-change  the changes that a click makes      data-field  the change that typing makes
//   data-act     an address to post to, then reload  data-key    the key that stands for a click

import { act, isRejected, note, save, saveAll } from "./saving.js";

const PAUSE = 800; // milliseconds without typing, after which a field is saved
let timer;
const lastAccepted = new WeakMap(); // each field's value when it last got the focus, if valid

export async function goTo(url) {
  if (await saveAll()) location.assign(url);
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-change], [data-act], a[href]");
  if (!control) return;
  if (control.dataset.change) {
    note(JSON.parse(control.dataset.change));
    save();
  } else if (control.dataset.act) {
    act(control.dataset.act);
  } else if (!control.target && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    goTo(control.href);
  }
});

document.addEventListener("focusin", ({ target }) => {
  if (target.dataset.field && !isRejected(target)) lastAccepted.set(target, target.value);
});

document.addEventListener("input", ({ target: field }) => {
  if (!field.dataset.field) return;
  // "12" is no grade, and the "1" that was typed on the way must not stay as one.
  const value = isRejected(field) ? lastAccepted.get(field) : field.value;
  const number = value.trim() ? Number(value.replace(",", ".")) : null;
  const changes = {
    comment: { comment: value },
    grade: { grade: number },
    weights: { weights: { [field.name]: number } },
  };
  note(changes[field.dataset.field]);
  clearTimeout(timer);
  timer = setTimeout(save, PAUSE);
});

document.addEventListener("change", ({ target: field }) => {
  if (field.id === "students") goTo(field.value);
  else if (field.dataset.field) saveAll();
});

// A button that was clicked gives up the focus, so that Enter still means "done".
document.addEventListener("pointerup", ({ target }) => {
  if (!target.closest(".player")) target.closest("button, summary")?.blur();
});

function keyOf(event) {
  const isTyping = event.target.matches("input, textarea, select");
  const isCommand = event.ctrlKey || event.metaKey;
  if (event.key === "Enter") {
    const hasOwnUse = isTyping || event.target.matches("a, button, summary");
    return isCommand || event.target.id === "grade" || !hasOwnUse ? "Enter" : null;
  }
  if (isTyping || event.altKey) return null;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  return isCommand ? `Ctrl+${key}` : key;
}

document.addEventListener("keydown", async (event) => {
  if (event.key === "Escape") {
    if (event.target.dataset.field && isRejected(event.target)) {
      event.target.value = lastAccepted.get(event.target);
      save();
    }
    event.target.blur();
  }
  if (event.key === "Enter" && event.target.form && event.ctrlKey) {
    event.target.form.requestSubmit();
    return;
  }
  const key = event.defaultPrevented || event.repeat ? null : keyOf(event);
  const find = () => document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!key || !find() || document.body.classList.contains("judging")) return;
  event.preventDefault();
  if (find().matches("input, textarea, select")) {
    find().focus();
    return;
  }
  if (find().dataset.change) await save(); // the last change may alter what this key does
  find()?.click();
});
