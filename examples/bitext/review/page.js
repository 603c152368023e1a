// @ts-check
"use strict";

/**
 * @typedef {{src: string[], tgt: string[], confidence: number, doubtful: boolean, pinned: boolean}} Row
 * @typedef {{names: string[], langs: string[], at: number, first: number, rows: Row[], total: number,
 *   doubtful: number[], pinned: number, revision: number, canUndo: boolean, saved: boolean}} View
 */

/** @type {View} */
let view;

/** Actions run one after another, so that fast typing loses none. @type {Promise<void>} */
let queue = Promise.resolve();

/** @type {(id: string) => HTMLButtonElement} */
const byId = (id) => /** @type {HTMLButtonElement} */ (document.getElementById(id));

/** @type {(tag: string, ...children: (Node | string)[]) => HTMLElement} */
function element(tag, ...children) {
  const e = document.createElement(tag);
  e.append(...children);
  return e;
}

/** @type {(text: string, failed?: boolean) => void} */
function say(text, failed = false) {
  byId("message").textContent = text;
  byId("message").className = failed ? "error" : "";
}

/** @type {(action: () => void | Promise<void>) => void} */
function enqueue(action) {
  queue = queue.then(() => say("")).then(action).catch((error) => {
    say(error instanceof TypeError ? "The command has stopped. Run it again to go on." : error.message, true);
  });
}

/** @type {(url: string, init?: RequestInit) => Promise<void>} */
async function load(url, init) {
  const response = await fetch(url, init);
  if (response.status === 409) await load("view?at=" + view.at);
  if (!response.ok) throw new Error(await response.text());
  view = await response.json();
  render();
}

/** @type {(name: string, src?: number, tgt?: number) => Promise<void>} */
function send(name, src = 0, tgt = 0) {
  return load("do", { method: "POST", body: JSON.stringify({ name, at: view.at, src, tgt, revision: view.revision }) });
}

/**
 * Tells the direction of a side by most of its letters, as a sentence may start with a Latin name.
 * @type {(side: "src" | "tgt") => string}
 */
function direction(side) {
  const text = view.rows.flatMap((row) => row[side]).join("");
  const rightToLeft = text.match(/[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/gu) ?? [];
  return 3 * rightToLeft.length > (text.match(/\p{L}/gu) ?? []).length ? "rtl" : "auto";
}

/** @type {(row: Row, n: number, directions: string[]) => HTMLElement} */
function renderRow(row, n, directions) {
  const cells = [row.src, row.tgt].map((sentences, side) =>
    Object.assign(element("p", ...sentences.map((s) => element("span", s))), { lang: view.langs[side], dir: directions[side] }));
  const sure = row.pinned ? "pinned" : row.confidence ? Math.round(100 * row.confidence) + "%" : "";
  const e = element("div", element("i", String(view.first + n + 1)), ...cells, element("i", sure));
  e.className = "row";
  e.setAttribute("role", "option");
  e.dataset.state = row.pinned ? "pinned" : !row.src.length || !row.tgt.length ? "unpaired" : row.doubtful ? "doubtful" : "paired";
  e.addEventListener("click", () => enqueue(() => select(view.first + n)));
  return e;
}

/** @type {() => void} */
function render() {
  const top = document.querySelector("[aria-selected=true]")?.getBoundingClientRect().top;
  const directions = [direction("src"), direction("tgt")];
  byId("rows").replaceChildren(...view.rows.map((row, n) => renderRow(row, n, directions)));
  byId("counts").textContent = `${view.total} ${view.total === 1 ? "bead" : "beads"} · ${view.doubtful.length} doubtful · ${view.pinned} pinned`;
  byId("src-name").textContent = view.names[0];
  byId("tgt-name").textContent = view.names[1];
  byId("earlier").hidden = view.first === 0;
  byId("later").hidden = view.first + view.rows.length === view.total;
  const row = byId("rows").children[view.at - view.first];
  if (top !== undefined) scrollBy(0, row.getBoundingClientRect().top - top);
  showSelection();
}

/** Marks the selected row, and enables the buttons that apply to it. @type {() => void} */
function showSelection() {
  document.querySelector("[aria-selected=true]")?.removeAttribute("aria-selected");
  const e = /** @type {HTMLElement} */ (byId("rows").children[view.at - view.first]);
  e.setAttribute("aria-selected", "true");
  e.tabIndex = -1;
  e.focus({ preventScroll: true });
  e.scrollIntoView({ block: "nearest" });
  history.replaceState(null, "", "#" + (view.at + 1));

  const row = selected(), next = view.rows[view.at - view.first + 1], size = row.src.length + row.tgt.length;
  const enabled = {
    undo: view.canUndo, save: !view.saved, next: view.doubtful.length, merge: next, split: size > 1,
    "src-up": next?.src.length, "tgt-up": next?.tgt.length,
    "src-down": next && row.src.length, "tgt-down": next && row.tgt.length,
  };
  for (const [id, on] of Object.entries(enabled)) byId(id).disabled = !on;
  byId("pin").textContent = row.pinned ? "Unpin" : "Pin";
}

/** @type {() => Row} */
const selected = () => view.rows[view.at - view.first];

/** @type {(at: number) => Promise<void>} */
async function select(at) {
  at = Math.max(0, Math.min(at, view.total - 1));
  if (at < view.first || Math.min(at + 1, view.total - 1) >= view.first + view.rows.length) return load("view?at=" + at);
  view.at = at;
  showSelection();
}

/** @type {Record<string, (back: boolean) => Promise<void>>} */
const actions = {
  undo: () => send("undo"),
  save: () => send("save").then(() => say("Saved.")),
  pin: () => send("pin"),
  merge: () => send("merge"),
  split: () => {
    const { src, tgt } = selected();
    return send("split", Math.min(src.length, 1), src.length === 1 && tgt.length === 1 ? 0 : Math.min(tgt.length, 1));
  },
  "src-up": () => send("move", 1, 0),
  "src-down": () => send("move", -1, 0),
  "tgt-up": () => send("move", 0, 1),
  "tgt-down": () => send("move", 0, -1),
  realign: () => { say("Aligning…"); return send("realign").then(() => say("Realigned between the pins.")); },
  next: (back) => {
    const order = back ? [...view.doubtful].reverse() : view.doubtful;
    return select(order.find((k) => (back ? k < view.at : k > view.at)) ?? order[0]);
  },
  earlier: () => select(view.first - 1),
  later: () => select(view.first + view.rows.length),
};

/** @type {(id: string, back: boolean) => void} */
function press(id, back) {
  enqueue(() => (byId(id).disabled ? undefined : actions[id](back)));
}

/** @type {Record<string, number>} */
const steps = { arrowdown: 1, j: 1, arrowup: -1, k: -1, pagedown: 10, pageup: -10, end: Infinity, home: -Infinity };

for (const id of Object.keys(actions)) byId(id).addEventListener("click", (event) => press(id, event.shiftKey));
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.target instanceof HTMLSelectElement) return;
  // On a keyboard of another script, a key counts by its place.
  const key = (/^[ -~]+$/.test(event.key) ? event.key : event.code.replace(/^Key|^Digit/, "")).toLowerCase();
  const command = event.ctrlKey || event.metaKey;
  const id = command ? { z: "undo", s: "save" }[key] : Object.keys(actions).find((id) => byId(id).dataset.key === key);
  if (id) press(id, event.shiftKey);
  else if (!command && key in steps) enqueue(() => select(view.at + steps[key]));
  else return;
  event.preventDefault();
});
enqueue(() => load("view?at=" + (Number(location.hash.slice(1)) - 1)));
