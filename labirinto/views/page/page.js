// Plays the maze by looking up each move in a table that Python built. No rule of the game is here.

const maze = JSON.parse(document.getElementById("maze").textContent);
const WAYS = ["N", "S", "L", "O"];
const ARROWS = { ArrowUp: "N", ArrowDown: "S", ArrowRight: "L", ArrowLeft: "O" };
const TEXT_SIZES = [1.2, 1.1, 1, 0.9, 0.8]; // rems
const DOUBLE_TAP = { milliseconds: 350, pixels: 30 };
const NEW_GAME = { trail: [maze.start], gaveUp: false };
const ENLARGED = "enlarged map"; // an entry of the browser's history, so that Back closes the map

const part = (id) => document.getElementById(id);
const here = () => maze.places[game.trail.at(-1)];
const isOver = () => game.gaveUp || Boolean(here().end);

let game = recall() ?? NEW_GAME;
let lastTap = null;

/** The game that this tab was playing before a reload. */
function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(maze.id));
  } catch {
    return null;
  }
}

function play(next) {
  game = next;
  show();
  try {
    sessionStorage.setItem(maze.id, JSON.stringify(game));
  } catch {
    // A browser may refuse storage to a file. The game goes on, but will not outlive a reload.
  }
}

function move(way) {
  const there = here().ways[way];
  if (there === undefined) part("remark").textContent = maze.walls[way];
  else play({ ...game, trail: [...game.trail, there] });
}

function show() {
  const place = here();
  const over = isOver();
  const moves = game.trail.length - 1;
  part("story").textContent = game.gaveUp ? "" : place.story;
  part("remark").textContent = "";
  part("status").textContent = game.gaveUp ? maze.gaveUp : place.status;
  part("moves").textContent = moves;
  part("game").className = place.end ?? "";
  part("game").classList.toggle("under-way", moves > 0);
  part("game").classList.toggle("over", over);
  for (const way of WAYS) part(way).setAttribute("aria-disabled", !(way in place.ways));
  for (const id of ["controls", "quit"]) part(id).hidden = over;
  for (const id of ["enlarge", "again"]) part(id).hidden = !over;
  if (over) drawTrail();
  fitText();
  if (moves > 0) part("screen").scrollIntoView({ block: "start" }); // where the page scrolls
  // A game opens at its intro. After that, the reader starts at the crossroads' own text.
  part("text").scrollTop = moves > 0 ? part("opening").offsetHeight : 0;
}

/**
 * Shrinks a long text until it all shows. One that must scroll anyway keeps the usual size.
 * If the maze's name is cut short in the heading, it is shown in full above the intro.
 */
function fitText() {
  const text = part("text");
  const scrolled = text.scrollTop;
  const heading = document.querySelector("h1");
  part("whole-name").hidden = heading.scrollHeight < 1.25 * heading.clientHeight;
  for (const size of TEXT_SIZES) {
    text.style.fontSize = `${size}rem`;
    if (text.scrollHeight <= text.clientHeight) return;
  }
  text.style.fontSize = "1rem";
  text.scrollTop = scrolled;
}

function drawTrail() {
  const points = game.trail.map((number) => maze.places[number].point);
  part("trail").setAttribute("points", points.join(" "));
  part("stop").setAttribute("transform", `translate(${here().point})`);
}

function enlargeMap() {
  part("pane").append(part("map"));
  part("viewer").showModal();
  part("stop").scrollIntoView({ block: "center", inline: "center" });
  if (history.state !== ENLARGED) history.pushState(ENLARGED, "");
}

/** Runs however the enlarged map was closed: by its button, by Esc or by Back. */
function shrinkMap() {
  part("enlarge").prepend(part("map"));
  if (history.state === ENLARGED) history.back();
}

/** Opens or closes the enlarged map after Back, Forward or a reload. */
function followHistory() {
  if (history.state === ENLARGED && isOver()) enlargeMap();
  else part("viewer").close();
}

/** Drops the second tap of a double tap, which would land on a turn that nobody has read yet. */
function dropDoubleTap(event) {
  if (event.detail === 0) return; // a key pressed the button
  const tap = { x: event.clientX, y: event.clientY, time: performance.now() };
  const isSecond =
    lastTap &&
    tap.time - lastTap.time < DOUBLE_TAP.milliseconds &&
    Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < DOUBLE_TAP.pixels;
  if (isSecond) event.stopPropagation();
  else lastTap = tap;
  // Left on the button, the focus would let a stray Space press it again.
  if (part("game").contains(event.target)) part("text").focus();
}

function pressKey(event) {
  const way = ARROWS[event.key] ?? event.key.toUpperCase();
  const isShortcut = event.ctrlKey || event.altKey || event.metaKey;
  if (!WAYS.includes(way) || isShortcut || isOver() || part("question").open) return;
  event.preventDefault();
  if (!event.repeat) move(way);
}

function turnTo(next) {
  part("question").close();
  play(next);
  part("text").focus();
}

for (const way of WAYS) part(way).onclick = () => move(way);
part("quit").onclick = () => part("question").showModal();
part("stay").onclick = () => part("question").close();
part("leave").onclick = () => turnTo({ ...game, gaveUp: true });
part("again").onclick = () => turnTo(NEW_GAME);
part("enlarge").onclick = enlargeMap;
part("close").onclick = () => part("viewer").close();
part("viewer").onclose = shrinkMap;
document.addEventListener("click", dropDoubleTap, { capture: true });
document.addEventListener("keydown", pressKey);
window.addEventListener("resize", fitText);
window.addEventListener("popstate", followHistory);
show();
followHistory();
