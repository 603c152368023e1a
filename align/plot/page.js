// @ts-check
"use strict";

/**
 * Focuses the first of the rows after the focused one, or the last before it.
 * @param {HTMLElement[]} rows
 * @param {boolean} back
 */
function jump(rows, back) {
  const side = back ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
  const ordered = back ? [...rows].reverse() : rows;
  const row = ordered.find((r) => current.compareDocumentPosition(r) & side) ?? ordered[0];
  if (!row) return;
  current = row;
  row.tabIndex = -1;
  row.focus({ preventScroll: true });
  row.scrollIntoView({ block: "center" });
}

/**
 * Makes a button and a key jump between the rows of a class.
 * @param {string} name the class, and the id of the button
 * @param {string} key
 * @param {(row: HTMLElement) => boolean} stopAt
 */
function bind(name, key, stopAt) {
  const rows = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".row." + name)]).filter(stopAt);
  const button = /** @type {HTMLButtonElement} */ (document.getElementById(name));
  button.disabled = rows.length === 0;
  button.addEventListener("click", (event) => jump(rows, event.shiftKey));
  document.addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() === key && !event.ctrlKey && !event.metaKey && !event.altKey) jump(rows, event.shiftKey);
  });
}

/** @type {Element} */
let current = document.body;
document.addEventListener("click", (event) => {
  current = /** @type {Element} */ (event.target).closest("main .row") ?? current;
});
bind("doubtful", "n", () => true);
bind("omission", "o", (row) => !row.previousElementSibling?.classList.contains("omission"));
