// The page's parts and labels. Users' text enters it only as text, never as markup.

export const part = (id) => document.getElementById(id);

export const isTextField = (element) => element.matches("textarea, input:not([type])");

/** The translated labels that the template gives an element, by name. */
export const labels = (id) => part(id).dataset;

/** A tool's `label` and `hint`. */
export const toolLabels = (tool) => document.querySelector(`[data-tool=${tool}]`).dataset;

/** Show in an element one of its own labels, with any values filled in. */
export function showLabel(id, name, values) {
  part(id).textContent = fill(labels(id)[name] ?? "", values);
}

export const fill = (sentence, values) => sentence.replace(/\{(\w+)\}/g, (_, key) => values[key]);

export const html = (tag, attributes, ...children) =>
  build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
