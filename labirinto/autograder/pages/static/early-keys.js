// A page is on the screen before its modules have loaded, and a quick teacher is already typing.
// This plain script runs first. It keeps those keys, and presses them again once the page is ready.

{
  const kept = [];

  const keep = (event) => {
    const isCommand = event.ctrlKey || event.metaKey;
    const isOurs = isCommand ? /^(z|Enter)$/.test(event.key) : !/^(Tab|F\d+)$/.test(event.key);
    if (!isOurs || event.altKey) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    kept.push(event);
  };

  const pressAgain = (event) => {
    const isUnused = document.activeElement.dispatchEvent(new KeyboardEvent("keydown", event));
    // An event made by a script types nothing by itself.
    if (isUnused && event.key.length === 1) document.execCommand("insertText", false, event.key);
  };

  addEventListener("keydown", keep, { capture: true });
  addEventListener("DOMContentLoaded", () => {
    removeEventListener("keydown", keep, { capture: true });
    kept.forEach(pressAgain);
  });
}
