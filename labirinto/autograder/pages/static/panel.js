// The "Test my program" panel: choosing a program, sending it to be judged, and testing it again.
//
// A page that frames it, such as the editor, may post these messages to it:
//   { select: index }   show that slip
//   { outdated: true }  what the program was compared with has changed
//   { look: true }      test again, if anything has changed

import { choose } from "./panel-picker.js";
import { selectSlip, showResult, tellFrame } from "./panel-result.js";

const part = (id) => document.getElementById(id);
const { maxFiles, maxBytes } = JSON.parse(part("settings").textContent);

const TOO_LARGE = 413;
const LOOK_EVERY = 2000; // milliseconds

let kind, choice;
let tested; // the names, sizes and dates of the files that were tested last
let isTrusted = false;
let isChoosing = false;
let main; // the program to keep to: its main file, and since when it has been the one

const isBusy = () => !part("busy").hidden;
const fingerprint = (files) => files.map(([path, it]) => [path, it.size, it.lastModified]).join();
const keepTo = (file) => (main = { file, since: Date.now() / 1000 });

/** One of the page's own messages, in the form of an answer from the server. */
const message = (name) => part(name).content.cloneNode(true);

async function chooseAndTest(wanted, isRetest) {
  isChoosing = true;
  const chosen = await choose(wanted).finally(() => (isChoosing = false));
  if (!chosen) return;
  // Consent is given to one program, and lasts while that one is mended.
  if (!isRetest || chosen.name !== choice.name) {
    [isTrusted, main] = [false, undefined];
    part("fields").reset();
  }
  [kind, choice] = [wanted, chosen];
  document.body.classList.toggle("live", choice.isLive);
  part("chosen").textContent = choice.name;
  part("welcome").hidden = true;
  for (const element of document.querySelectorAll("header, main")) element.hidden = false;
  await test();
}

async function test() {
  if (isBusy()) return;
  setBusy(true);
  part("outdated").hidden = true;
  showResult(message("no-result"));
  part("result").hidden = part("fields").hidden = true;
  showResult(await judgement());
  setBusy(false);
  showFields();
  if (!main && part("result").dataset.tested) keepTo(part("result").dataset.tested);
  part("trust")?.addEventListener("click", () => {
    isTrusted = true;
    test();
  });
  for (const button of document.querySelectorAll("[data-main]")) {
    button.onclick = () => {
      keepTo(button.dataset.main);
      test();
    };
  }
}

/** A document that has the judgement, or says why there is none. */
async function judgement() {
  const upload = await packFiles().catch(() => "unreadable");
  if (typeof upload === "string") return message(upload);
  const response = await fetch("judge", { method: "POST", body: upload }).catch(() => undefined);
  if (response?.status === TOO_LARGE) return message("too-large");
  if (!response?.ok) return message(response?.status >= 500 ? "failed" : "stopped");
  // The server has escaped all that came from the program.
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** The form to send, or the name of the message that says why it cannot be sent. */
async function packFiles() {
  tested = undefined;
  const files = await choice.read(maxFiles);
  tested = fingerprint(files);
  const size = files.reduce((sum, [, file]) => sum + file.size, 0);
  if (files.length > maxFiles || size > maxBytes) return "too-large";
  const form = new FormData(part("fields"));
  if (isTrusted) form.set("trust", "yes");
  if (main) {
    form.set("main", main.file);
    form.set("since", main.since);
  }
  form.set("dates", files.map(([, file]) => file.lastModified / 1000).join(" "));
  // If the files are read here, a missing file is not mistaken for a server that has stopped.
  for (const [path, file] of files) form.append("file", new Blob([await file.arrayBuffer()]), path);
  return form;
}

function setBusy(value) {
  part("busy").hidden = !value;
  for (const button of document.querySelectorAll("header button")) button.disabled = value;
}

/** Show a field if the referee asks for it, or if the user has already filled it in. */
function showFields() {
  const flags = part("result").dataset.flags?.split(" ") ?? [];
  for (const field of part("fields").querySelectorAll("[name]")) {
    field.parentElement.hidden = !(flags.includes(field.name) || field.value);
  }
  part("fields").hidden = !part("fields").querySelector("label:not([hidden])");
}

/** Test again if the files or the maze have changed, so that no old result stays on screen. */
async function testIfChanged() {
  const isOnScreen = !document.hidden && frameElement?.offsetWidth !== 0;
  if (!choice || isBusy() || !isOnScreen) return;
  const before = tested;
  const now = await choice.read(maxFiles).then(fingerprint, () => undefined);
  if (isChoosing || isBusy() || tested !== before) return; // another test has begun meanwhile
  if (choice.isLive && (now !== tested || !part("outdated").hidden)) await test();
  else if (now !== tested && part("outdated").hidden) outdate("files");
}

/** Grey the result out, and say whether the "maze" or the "files" have changed since. */
function outdate(changed) {
  part("outdated").textContent = part("outdated").dataset[changed];
  part("outdated").hidden = false;
  tellFrame();
}

/** The student may have the IDE and this page side by side, and never click on the page. */
async function keepLooking() {
  await testIfChanged();
  setTimeout(keepLooking, LOOK_EVERY);
}

for (const button of document.querySelectorAll("[data-choose]")) {
  button.onclick = () => chooseAndTest(button.dataset.choose, false);
}
part("again").onclick = () => (choice.isLive ? test() : chooseAndTest(kind, true));
part("fields").onsubmit = (event) => {
  event.preventDefault();
  test();
};
window.onfocus = testIfChanged;
window.onmessage = ({ source, origin, data }) => {
  if (source !== parent || origin !== location.origin) return;
  if ("select" in data) selectSlip(data.select);
  if (data.look) testIfChanged();
  if (data.outdated && choice) outdate("maze");
};
keepLooking();
document.body.classList.add("ready");
