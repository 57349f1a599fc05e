// Reading and marking a quiz's propositions. While one has the focus, the keys in
// `data-mark-keys` act on it. The focus moves on at once, and the marks are saved behind it.

import { note, save } from "./saving.js";

const undone = []; // for each mark made on this page, what takes it back
const latest = new Map(); // the marks made on this page, which it may not show yet

const shownRows = () =>
  [...document.querySelectorAll("[data-proposition]")].filter((row) => row.offsetParent);
const focusedRow = () => document.activeElement.closest("[data-proposition]");
const marksOf = (row) => latest.get(row.id) ?? JSON.parse(row.dataset.marked);
const isUnread = (row) => row.matches(".unread") && marksOf(row).answer === null;

function choose(row) {
  row?.focus({ preventScroll: true });
  row?.scrollIntoView({ block: "center" });
}

function mark(row, marks) {
  latest.set(row.id, marks);
  note({ marks: { [row.dataset.proposition]: marks } });
  save();
}

function press(button, row) {
  const change = JSON.parse(button.dataset.mark);
  undone.push([row.id, marksOf(row)]);
  mark(row, { ...marksOf(row), ...change });
  if (typeof change.answer !== "boolean") return;
  const rows = shownRows();
  choose([...rows.slice(rows.indexOf(row) + 1), ...rows].find(isUnread));
}

function undo() {
  const [id, marks] = undone.pop();
  choose(document.getElementById(id));
  mark(document.getElementById(id), marks);
}

/** What the key does among the propositions, if anything. */
function actionOf(event) {
  const [rows, row] = [shownRows(), focusedRow()];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && row) return () => choose(rows[rows.indexOf(row) + step]);
  if (step && rows.length) return () => choose(rows.find(isUnread) ?? rows[0]);
  if (!row || event.altKey) return null;
  if (event.ctrlKey || event.metaKey) return event.key === "z" && undone.length ? undo : null;
  const name = event.key.length === 1 ? event.key.toLowerCase().replace(" ", "Space") : event.key;
  const selector = `[data-mark-keys~="${CSS.escape(name)}"]`;
  const button = row.querySelector(selector) ?? document.querySelector(`.link${selector}`);
  // A key that is held down must not mark what nobody has read.
  if (button && !event.repeat) return () => press(button, row);
  return button || /^(Space|\d)$/.test(name) ? () => {} : null;
}

// This listens before the page's other keys do, since a digit means a rule to them.
addEventListener("keydown", (event) => {
  const action = event.target.matches("input, textarea, select") ? null : actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
}, { capture: true });

// A click on a topic must leave the focus on the proposition that it moves.
document.addEventListener("mousedown", (event) => {
  if (event.target.closest("[data-mark]")) event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-mark]");
  const row = target.closest("[data-proposition]") ?? focusedRow();
  if (button && row) press(button, row);
});

if (document.getElementById("propositions")) choose(shownRows().find(isUnread));
