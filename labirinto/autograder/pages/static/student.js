// One student's page of the review: the tabs, the source, mending, hints, and going on.

import "./player.js";
import { goTo } from "./review.js";
import { act, fetchPage, note, save, saveAll } from "./saving.js";
import { showLine } from "./source.js";

const part = (id) => document.getElementById(id);
const tabs = [...document.querySelectorAll("[role=tab]")];
const player = document.querySelector("program-player");
const mend = part("mend");
let hasAskedForComment = false; // once is enough: the teacher may have nothing to add

function openTab(name) {
  for (const tab of tabs) {
    tab.ariaSelected = tab.dataset.tab === name;
    part(`${tab.dataset.tab}-tab`).hidden = tab.dataset.tab !== name;
  }
  part(name === "code" ? "listing" : `${name}-tab`).focus();
}

async function openFile(file, line) {
  openTab("code");
  if (part("listing").dataset.file !== file) {
    const page = await fetchPage(`${part("file").dataset.url}&file=${encodeURIComponent(file)}`);
    if (!page) return;
    part("listing").replaceWith(page.getElementById("listing"));
    part("listing").focus();
    part("file").value = file;
  }
  if (line) showLine(document, file, line);
  pickLine(line ?? 1);
}

/** Put a line in the form that mends it. */
function pickLine(line) {
  mend.elements.line.value = line;
  mend.elements.text.value = JSON.parse(part("listing").dataset.lines)[line - 1] ?? "";
}

async function judgeAgain(changes) {
  note(changes);
  document.body.classList.add("judging");
  // If it worked, the notice stays until the new page has come, since this one takes no more keys.
  if (!(await act(part("student").dataset.judge))) document.body.classList.remove("judging");
}

/** Put the focus in a field, with a message that says what the teacher should type there. */
function ask(field, message) {
  field.setCustomValidity(message);
  field.reportValidity();
}

async function finish() {
  if (!(await saveAll())) return;
  if (!part("done").hasAttribute("data-graded")) {
    ask(part("grade"), part("grade").dataset.missing);
  } else if (part("comment").dataset.wanted && !hasAskedForComment) {
    hasAskedForComment = true;
    ask(part("comment"), part("comment").dataset.wanted);
  } else {
    note({ looked: true });
    if (await save()) goTo(part("done").dataset.next);
  }
}

const actions = {
  tab: (name) => {
    openTab(name);
    if (name === "play" && !player.hasStarted) player.start();
    else if (name === "play") player.querySelector("input").focus();
    if (name === "hints") part("hints").querySelector("label:not([hidden]) > [name]").focus();
  },
  keys: (keys) => {
    openTab("play");
    player.start(JSON.parse(keys));
  },
  watch: () => document.querySelector("[data-keys]")?.click(),
  open: (file) => openFile(file),
  line: (line, { file }) => openFile(file, Number(line)),
  judge: (changes) => judgeAgain(JSON.parse(changes)),
  mend: () => {
    openTab("code");
    mend.elements.text.focus();
  },
  finish,
};

document.addEventListener("click", ({ target }) => {
  const details = target.closest("button")?.dataset ?? {};
  const name = Object.keys(actions).find((action) => action in details);
  if (name) actions[name](details[name], details);
  const row = target.closest(".source > li");
  if (row) {
    part("listing").querySelector(".current")?.classList.remove("current");
    row.classList.add("current");
    pickLine([...row.parentNode.children].indexOf(row) + 1);
  }
});

part("grade").addEventListener("focus", () => part("grade").select());
for (const type of ["input", "focusout"]) {
  part("decision").addEventListener(type, ({ target }) => target.setCustomValidity?.(""));
}
part("file")?.addEventListener("change", ({ target }) => openFile(target.value));

mend?.elements.line.addEventListener("input", ({ target }) => {
  if (showLine(document, part("listing").dataset.file, target.value)) pickLine(target.value);
});

mend?.addEventListener("submit", (event) => {
  event.preventDefault();
  const { line, text } = mend.elements;
  judgeAgain({ mend: { file: part("listing").dataset.file, line: +line.value, text: text.value } });
});

part("hints")?.addEventListener("input", () => {
  const keys = [...part("hints").elements.keys];
  for (const field of keys) field.required = keys.some((key) => key.value);
});

part("hints")?.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = new FormData(event.target);
  const opening = form.get("opening");
  const keys = form.getAll("keys").map((key) => key.trim());
  judgeAgain({
    program: form.get("program") || null,
    opening: opening ? opening.replace(/\n$/, "").split("\n") : [],
    victory: form.get("victory")?.trim() || null,
    keys: keys.some(Boolean) ? keys : null,
    trust: form.has("trust"),
  });
});

openTab(tabs.find((tab) => tab.ariaSelected === "true").dataset.tab);
if (mend) {
  const { file, line } = part("listing").dataset;
  if (line) showLine(document, file, line);
  pickLine(line || 1);
}
