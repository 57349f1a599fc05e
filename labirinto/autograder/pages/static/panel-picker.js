// Choosing a program in the browser's own dialog, and reading its files.
//
// A choice is { name, read, isLive }, and `read` gives pairs of a path and a file. Chrome and Edge
// hand over a handle, through which the files can be read again once they are mended: such a choice
// is live. Other browsers give the files as they were, and the dialog must be opened again.

const { ignored } = JSON.parse(document.getElementById("settings").textContent);

const SUFFIXES = [".java", ".py", ".zip"];
const COMPILED = /\.(class|jar|pyc|exe|dll)$/i;

const isWanted = (name) => !(name.startsWith(".") || ignored.includes(name) || COMPILED.test(name));

/** Open the dialog for a "folder" or for "files". Resolves to undefined if it is cancelled. */
export async function choose(kind) {
  if (!window.showDirectoryPicker) return chooseByInput(kind);
  const handles = await askForHandles(kind).catch((error) => {
    if (error.name !== "AbortError") throw error;
  });
  const read = (most) => readAll(handles, most);
  return handles && { name: handles.map((it) => it.name).join(", "), read, isLive: true };
}

async function askForHandles(kind) {
  const id = "program"; // the dialog opens where it was last time
  if (kind === "folder") return [await window.showDirectoryPicker({ id })];
  const types = [{ accept: { "application/octet-stream": SUFFIXES }, description: SUFFIXES.join(" ") }];
  return window.showOpenFilePicker({ id, types, multiple: true });
}

/** The files under these handles. Reading stops as soon as there are more than `most`. */
async function readAll(handles, most) {
  const files = [];
  const waiting = handles.map((handle) => [handle.name, handle]);
  for (const [path, handle] of waiting) {
    if (files.length > most) break;
    if (handle.kind === "file") files.push([path, await handle.getFile()]);
    else for await (const [name, it] of handle) if (isWanted(name)) waiting.push([`${path}/${name}`, it]);
  }
  return files;
}

/** The browser refuses to read a chosen file once it has been changed or removed. */
async function ifUnchanged(files, most) {
  for (const [, file] of files.slice(0, most)) await file.slice(0, 1).arrayBuffer();
  return files;
}

function chooseByInput(kind) {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  if (kind === "folder") input.webkitdirectory = true;
  else input.accept = SUFFIXES.join();
  return new Promise((resolve) => {
    input.oncancel = () => resolve();
    input.onchange = () => {
      const all = [...input.files].map((file) => [file.webkitRelativePath || file.name, file]);
      const names = new Set(all.map(([path]) => path.split("/")[0]));
      const files = all.filter(([path]) => path.split("/").slice(1).every(isWanted));
      resolve({ name: [...names].join(", "), read: (most) => ifUnchanged(files, most), isLive: false });
    };
    input.click();
  });
}
