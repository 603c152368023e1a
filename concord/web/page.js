// @ts-check
"use strict";
// The address holds the whole state, and draw() shows it. Text from the server
// enters the page only as text nodes.

/**
 * @typedef {"src" | "tgt"} Side
 * @typedef {[number, number]} Extent
 * @typedef {{lang: string, rtl: boolean, analyzed: boolean, lexicon: boolean}} SideInfo
 * @typedef {{title: string, pairs: number, linked: boolean, synonyms: boolean, src: SideInfo, tgt: SideInfo}} Info
 * @typedef {{pair: number, src: string, tgt: string, id?: string, doc?: string, shape?: string, confidence?: number}} Pair
 * @typedef {Pair & {span: Extent, translation: Extent[]}} Hit
 * @typedef {Pair & {percent: number, proposal: string, edits: {old: Extent, new: Extent}[]}} Match
 * @typedef {{text: string, count: number, prob?: number}} Counted
 * @typedef {{hits: number, pairs: number, synonyms: string[], translations: Counted[], collocates: Counted[]}} Summary
 * @typedef {{search: {hits: Hit[], more: boolean}, summary: Summary, context: {before: Pair[], after: Pair[]},
 *   match: {matches: Match[]}, lexicon: {entries: Counted[]}}} Answers
 * @typedef {Error & {parameter?: string, column?: number}} Fault
 * @typedef {Node | string | false | undefined} Part
 * @typedef {Record<string, string | string[] | number | false | null>} Changes
 * @typedef {Record<string, string | boolean | (() => unknown)>} Properties
 */

const pageSize = 25;
const base = location.pathname.replace(/\/?$/, "/");
/** @type {(id: string) => HTMLElement} */
const $ = id => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {(id: string) => HTMLInputElement} */
const control = id => /** @type {HTMLInputElement} */ ($(id));
/** @type {(selector: string, root?: ParentNode) => HTMLElement[]} */
const all = (selector, root = document) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
const form = /** @type {HTMLFormElement} */ ($("form"));
/** @type {(n: number) => string} */
const format = n => n.toLocaleString("en");
/** @type {(n: number, noun: string, many?: string) => string} */
const plural = (n, noun, many = noun + "s") => `${format(n)} ${n === 1 ? noun : many}`;
/** @type {() => URLSearchParams} */
const state = () => new URLSearchParams(location.search);
/** @type {Info} */
let info;
let running = new AbortController();
/** @type {{key: string, value: Summary} | undefined} */
let lastSummary;

/** @type {(node: HTMLElement, ...parts: (Part | Part[])[]) => void} */
function fill(node, ...parts) {
  node.replaceChildren(...parts.flat().flatMap(part => part || []));
}

/** @type {(tag: string, properties: Properties, ...children: (Part | Part[])[]) => HTMLElement} */
function el(tag, properties, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value) node.setAttribute(name, String(value));
  }
  fill(node, ...children);
  return node;
}

/**
 * changed returns the state with some parameters replaced, or removed if empty.
 * @type {(changes: Changes, params?: URLSearchParams) => URLSearchParams}
 */
function changed(changes, params = state()) {
  for (const [name, value] of Object.entries(changes)) {
    params.delete(name);
    for (const one of [value].flat()) if (one) params.append(name, String(one));
  }
  return params;
}

/** @type {(name: string, params: URLSearchParams | string, signal?: AbortSignal) => Promise<Response>} */
async function request(name, params, signal) {
  const response = await fetch(`${location.origin}${base}api/${name}?${params}`, {signal});
  if (response.ok) return response;
  const fault = await response.json().catch(() => ({error: `The server answered ${response.status}`}));
  throw Object.assign(new Error(fault.error), fault);
}

/** @type {<K extends keyof Answers>(name: K, params: URLSearchParams | string) => Promise<Answers[K]>} */
const api = async (name, params) => (await request(name, params, running.signal)).json();
/** @type {(changes: Changes, properties: Properties, ...children: Part[]) => HTMLElement} */
const link = (changes, properties, ...children) => el("a", {href: "?" + changed(changes), ...properties}, ...children);
/** @type {(params: URLSearchParams) => [Side, Side]} */
const sides = params => params.get("side") === "tgt" ? ["tgt", "src"] : ["src", "tgt"];
/** @type {(side: Side) => Properties} */
const language = side => ({lang: info[side].lang, dir: info[side].rtl ? "rtl" : "auto"});
/** @type {(text: string) => string} */
const quote = text => /[^\p{L}\p{M}\p{N} '’-]/u.test(text) ? `"${text.replace(/["\\]/g, "\\$&")}"` : text;

/**
 * marked returns text with the given ranges of code points in mark elements.
 * @type {(text: string, ranges: Extent[], kind?: string) => (string | HTMLElement)[]}
 */
function marked(text, ranges, kind = "") {
  const chars = [...text], nodes = [];
  let at = 0;
  for (const [start, end] of ranges.filter(([start, end]) => start < end)) {
    nodes.push(chars.slice(at, start).join(""), el("mark", {class: kind}, chars.slice(start, end).join("")));
    at = end;
  }
  return [...nodes, chars.slice(at).join("")];
}

/** @type {(pair: Pair, ...more: Part[]) => HTMLElement | false} */
function labels(pair, ...more) {
  const items = [pair.doc, pair.id && `id ${pair.id}`, pair.shape, pair.confidence && `confidence ${pair.confidence.toFixed(2)}`];
  const nodes = [...more.filter(Boolean), ...items.flatMap(text => text ? el("bdi", {}, text) : [])];
  return nodes.length > 0 && el("div", {class: "labels"}, nodes);
}

/**
 * row returns a list item for a pair, whose number opens the pairs around it.
 * @type {(pair: Pair, kind: string, cells: Part[], footer?: Part) => HTMLElement}
 */
function row(pair, kind, cells, footer) {
  const button = el("button", {type: "button", class: "number", "aria-expanded": "false", title: "Show the context",
    "aria-label": `Context of pair ${pair.pair}`, click: () => toggle().catch(showError)}, String(pair.pair));
  const line = el("div", {class: `pair ${kind}`}, cells, button, footer), item = el("li", {}, line);
  const details = footer ? undefined : labels(pair);
  /** @type {(p: Pair) => HTMLElement} */
  const around = p => el("div", {class: `pair around ${kind === "match" ? kind : ""}`}, kind === "match" && el("span", {}),
    sides(state()).map(side => el("p", language(side), p[side])), el("span", {class: "number"}, String(p.pair)));
  async function toggle() {
    const open = button.ariaExpanded === "false";
    const {before, after} = open ? await api("context", `pair=${pair.pair}`) : {before: [], after: []};
    button.ariaExpanded = String(open);
    item.querySelectorAll(".around").forEach(node => node.remove());
    line.before(...before.map(around));
    line.after(...after.map(around));
    if (details) open ? line.append(details) : details.remove();
  }
  return item;
}

/** @type {(hit: Hit, params: URLSearchParams) => HTMLElement} */
function hitRow(hit, params) {
  const [side, other] = sides(params);
  const translation = el("p", {...language(other), class: "other"}, marked(hit[other], hit.translation, "spot"));
  const parts = marked(hit[side], [hit.span]);
  if (!params.get("order") || parts.length < 3) return row(hit, "", [el("p", language(side), parts), translation]);
  /** @type {(text: string | HTMLElement) => HTMLElement} */
  const context = text => el("span", {}, el("span", {}, String(text).replace(/\s+/g, " ")));
  const line = el("p", {lang: info[side].lang, dir: info[side].rtl ? "rtl" : "ltr", class: "line", title: hit[side]},
    context(parts[0]), parts[1], context(parts[2]));
  return row(hit, "kwic", [line, translation]);
}

/**
 * bars returns a section with a bar chart, whose bars are links.
 * @type {(title: string, items: Counted[], side: Side, options: {size: (c: Counted) => number, label: (c: Counted) => string,
 *   changes: (c: Counted) => Changes, current?: string | null, note?: Part}) => HTMLElement}
 */
function bars(title, items, side, {size, label, changes, current, note}) {
  const shown = innerWidth > 900 ? 10 : 5, most = Math.max(...items.map(size));
  const list = el("ul", {class: "bars", dir: info[side].rtl ? "rtl" : "ltr"}, items.map((item, i) => {
    const a = link(changes(item), {"aria-current": item.text === current && "true"},
      el("bdi", language(side), item.text), el("span", {class: "count"}, label(item)));
    a.style.setProperty("--share", most > 0 ? `${Math.max(1, 100 * size(item) / most)}%` : "0%");
    return el("li", {hidden: i >= shown && item.text !== current}, a);
  }));
  const more = el("button", {type: "button", class: "link", click() {
    for (const item of all("li", list)) item.hidden = false;
    all("a", list)[shown].focus();
    more.remove();
  }}, `Show ${items.length - shown} more`);
  return el("section", {}, el("h2", {}, title), list, items.length > shown && more, note && el("p", {class: "note"}, note));
}

/** @type {(title: string, summary: Summary, params: URLSearchParams, changes: (c: Counted) => Changes) => Part} */
function translationBars(title, summary, params, changes) {
  return summary.translations.length > 0 && bars(title, summary.translations, sides(params)[1], {
    size: t => t.count, label: t => format(t.count), changes, current: params.get("translation"),
    note: !info.linked && "Guessed, as this index has no word links.",
  });
}

/** @type {(entries: Counted[], params: URLSearchParams, changes?: Changes) => Part} */
function entryBars(entries, params, changes) {
  return entries.length > 0 && bars("Lexicon", entries, sides(params)[1], {
    size: e => e.prob ?? 0, label: e => e.prob ? `${Math.round(100 * e.prob)}%` : "",
    changes: e => ({...changes, contains: quote(e.text), translation: "", offset: ""}),
  });
}

/** @type {(title: string, kind: string, side: Side, links: HTMLElement[]) => Part} */
function chips(title, kind, side, links) {
  return links.length > 0 && el("section", {class: kind}, el("h2", {}, title),
    el("div", {class: "chips", dir: info[side].rtl ? "rtl" : "ltr"}, links));
}

/** @type {(...sections: Part[]) => void} */
function setAside(...sections) {
  fill($("aside"), sections);
  $("aside").hidden = !$("aside").firstChild;
}

/**
 * summaryOf covers all the translations of a search, so paging can keep it.
 * @type {(params: URLSearchParams) => Promise<Summary>}
 */
async function summaryOf(params) {
  const key = String(changed({translation: "", offset: "", order: "", tab: ""}, new URLSearchParams(params)));
  if (lastSummary?.key !== key) lastSummary = {key, value: await api("summary", key)};
  return lastSummary.value;
}

/** @type {(params: URLSearchParams) => Promise<Counted[]>} */
const entriesOf = async params => info[sides(params)[0]].lexicon ? (await api("lexicon", params)).entries : [];

/** @type {(params: URLSearchParams) => Promise<void>} */
async function drawSearch(params) {
  const offset = Number(params.get("offset")) || 0, chosen = params.get("translation"), [side] = sides(params);
  const {hits, more} = await api("search", changed({limit: pageSize}));
  $("rows").replaceChildren(...hits.map(hit => hitRow(hit, params)));
  $("tools").hidden = hits.length === 0;
  fill($("pages"), [
    offset > 0 && link({offset: Math.max(0, offset - pageSize)}, {rel: "prev"}, "Previous"),
    (offset > 0 || more) && hits.length > 0 && el("span", {}, `${format(offset + 1)}–${format(offset + hits.length)}`),
    more && link({offset: offset + hits.length}, {rel: "next"}, "Next"),
  ]);

  const [summary, entries] = await Promise.all([summaryOf(params), entriesOf(params)]);
  const group = summary.translations.find(t => t.text === chosen);
  $("status").replaceChildren(...
    summary.hits === 0 ? ["No hits. Try fewer words, a wildcard such as take*, or the other side."] :
    chosen ? [el("b", {}, group ? format(group.count) : "Some"), ` of ${plural(summary.hits, "hit")}, translated as `,
      el("b", {}, el("bdi", {}, chosen)), link({translation: "", offset: ""}, {}, "Show all")] :
    [el("b", {}, plural(summary.hits, "hit")), ` in ${plural(summary.pairs, "pair")}`]);
  const without = params.getAll("without"), q = params.get("q");
  setAside(
    translationBars("Translations", summary, params, t => ({translation: t.text === chosen ? "" : t.text, offset: ""})),
    entryBars(entries, params),
    chips("Synonyms", "", side, summary.synonyms.map(word => {
      const off = without.includes(word);
      return link({without: off ? without.filter(w => w !== word) : [...without, word], offset: ""},
        {class: off && "off", title: off ? "Search for it too" : "Leave it out"}, el("bdi", language(side), word));
    })),
    chips("Collocates", "collocates", side, summary.collocates.filter(c => c.count > 1).slice(0, 14).map(c =>
      link({q: `(${q}) {0,2} ${quote(c.text)} | ${quote(c.text)} {0,2} (${q})`, translation: "", offset: ""}, {},
        el("bdi", language(side), c.text), el("span", {class: "count"}, format(c.count))))));
}

/** @type {(match: Match, params: URLSearchParams) => HTMLElement} */
function matchRow(match, params) {
  const [side, other] = sides(params), stored = [...match[side]], typed = [...params.get("q") ?? ""];
  /** @type {Part[]} */
  const nodes = [];
  let at = 0;
  for (const edit of match.edits) {
    const gone = stored.slice(...edit.old).join(""), added = typed.slice(...edit.new).join("");
    nodes.push(stored.slice(at, edit.old[0]).join(""), !gone && /\s/.test(typed[edit.new[0] - 1] ?? "") && " ",
      gone && el("del", {}, gone), added && el("ins", {}, added), edit.old[1] === 0 && /\s/.test(typed[edit.new[1]] ?? "") && " ");
    at = edit.old[1];
  }
  const copy = el("button", {type: "button", class: "link", click: () =>
    navigator.clipboard.writeText(match.proposal).then(() => copy.textContent = "Copied", showError)}, "Copy translation");
  const notes = [navigator.clipboard && copy, match.proposal !== match[other] && el("span", {}, "numbers carried over")];
  return row(match, "match", [
    el("span", {class: `percent ${match.percent === 100 ? "exact" : ""}`}, `${match.percent}%`),
    el("p", language(side), nodes, stored.slice(at).join("")),
    el("p", {...language(other), class: "other"}, match.proposal),
  ], labels(match, ...notes));
}

/** @type {(params: URLSearchParams) => Promise<void>} */
async function drawMatch(params) {
  const {matches} = await api("match", params);
  $("rows").replaceChildren(...matches.map(match => matchRow(match, params)));
  $("status").replaceChildren(matches.length > 0 ? el("b", {}, plural(matches.length, "match", "matches")) :
    `No match of at least ${params.get("min") || 70}%. Try a lower threshold.`);
}

/** @type {(params: URLSearchParams) => Promise<void>} */
async function drawLexicon(params) {
  const search = {tab: "", q: quote(params.get("q") ?? "")};
  const [summary, entries] = await Promise.all([summaryOf(changed(search)), entriesOf(params)]);
  setAside(entryBars(entries, params, search), translationBars("In the corpus", summary, params, t => ({...search, translation: t.text})));
  $("view").classList.toggle("wide", !$("aside").hidden);
  $("status").textContent = $("aside").hidden ? "No translation is known." : "";
}

/** @type {Record<string, {draw: (params: URLSearchParams) => Promise<void>, verb: string, hint: string}>} */
const tabs = {
  search: {draw: drawSearch, verb: "Search", hint: "A word or phrase"},
  match: {draw: drawMatch, verb: "Match", hint: "A sentence to translate"},
  lexicon: {draw: drawLexicon, verb: "Look up", hint: "A word or term"},
};
/** @type {(params: URLSearchParams) => string} */
const tabOf = params => Object.keys(tabs).find(tab => tab === params.get("tab")) ?? "search";

/** @type {(id: string, open: boolean) => void} */
function expand(id, open) {
  $(id).hidden = !open;
  $(`show-${id}`).ariaExpanded = String(open);
}

/** @type {() => void} */
function clearResults() {
  for (const id of ["rows", "pages", "status"]) $(id).replaceChildren();
  $("tools").hidden = true;
  $("view").classList.remove("wide");
  setAside();
}

/** @type {(error: Fault) => void} */
function showError(error) {
  if (error.name === "AbortError") return;
  const field = [...form.querySelectorAll("input")].find(input => input.name === error.parameter);
  const message = error instanceof TypeError ? "The server cannot be reached" : error.message;
  $("error").replaceChildren(message[0].toUpperCase() + message.slice(1) + ".");
  $("error").hidden = false;
  if (!field) return;
  field.ariaInvalid = "true";
  if (error.column) $("error").append(el("code", {dir: "auto"}, marked(field.value + " ", [[error.column - 1, error.column]])));
}

/**
 * showForm makes the controls agree with the address.
 * @type {(params: URLSearchParams, tab: string) => void}
 */
function showForm(params, tab) {
  for (const input of form.querySelectorAll("input")) {
    const value = params.get(input.name) ?? "";
    if (input.type === "checkbox" || input.type === "radio") input.checked = value === input.value || value === "src" && !input.value;
    else input.value = value;
    input.ariaInvalid = null;
    if (value && $("filters").contains(input)) expand("filters", true);
  }
  for (const group of all("[data-for]")) group.hidden = group.dataset.for !== tab;
  for (const a of all("[data-tab]")) {
    a.ariaCurrent = a.dataset.tab === tab ? "page" : null;
    const changes = {tab: a.dataset.tab !== "search" && String(a.dataset.tab), q: params.get("q"), side: params.get("side")};
    a.setAttribute("href", "?" + changed(changes, new URLSearchParams()));
  }
  $("inflect").hidden = !info[sides(params)[0]].analyzed;
  control("order").value = params.get("order") ?? "";
  control("q").placeholder = tabs[tab].hint;
  $("go").textContent = tabs[tab].verb;
  document.title = [params.get("q"), info.title || "Concordance"].filter(Boolean).join(" – ");
}

let drawnTab = "";

/** @type {() => Promise<void>} */
async function draw() {
  running.abort();
  const mine = running = new AbortController(), params = state(), tab = tabOf(params);
  const asked = params.get("q")?.trim() || tab === "search" && [...$("filters").querySelectorAll("input")].some(i => params.get(i.name));
  showForm(params, tab);
  expand("help", !asked && tab === "search");
  $("error").hidden = true;
  if (!asked || tab !== drawnTab) clearResults();
  drawnTab = tab;
  $("main").ariaBusy = "true";
  try {
    if (asked) await tabs[tab].draw(params);
  } catch (error) {
    if (mine !== running) return;
    clearResults();
    showError(/** @type {Fault} */ (error));
  }
  if (mine === running) $("main").ariaBusy = "false";
}

/** @type {(params: URLSearchParams) => Promise<void>} */
function go(params) {
  if (String(params) !== String(state())) history.pushState(null, "", `?${params}`);
  return draw();
}

/** @type {(event: Event) => void} */
form.onsubmit = event => {
  event.preventDefault();
  /** @type {Changes} */
  const changes = {tab: state().get("tab"), order: state().get("order")};
  for (const input of form.querySelectorAll("input")) {
    const unused = input.closest("[data-for][hidden]") || input.name === "inflect" && !info[new FormData(form).get("side") ? "tgt" : "src"].analyzed;
    if (!unused && (input.checked || input.type !== "checkbox" && input.type !== "radio")) changes[input.name] = input.value;
  }
  lastSummary = undefined; // Pairs may have been added.
  go(changed(changes, new URLSearchParams()));
};
/** @type {(event: Event) => void} */
form.onchange = event => {
  if (event.target instanceof HTMLInputElement && ["checkbox", "radio"].includes(event.target.type)) form.requestSubmit();
};
$("order").onchange = () => go(changed({order: control("order").value, offset: ""}));
for (const id of ["filters", "help"]) $(`show-${id}`).onclick = () => expand(id, Boolean($(id).hidden));

$("export").onclick = async () => {
  try {
    const response = await request("export", changed({format: control("format").value}));
    const href = URL.createObjectURL(await response.blob());
    el("a", {href, download: `concordance.${control("format").value}`}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  } catch (error) {
    showError(/** @type {Fault} */ (error));
  }
};

document.onclick = async event => {
  const a = event.target instanceof Element && event.target.closest("a[href^='?']");
  if (!(a instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  await go(new URLSearchParams(a.search));
  if (a.rel) scrollTo(0, 0);
  // The link is drawn anew, so the keyboard needs another place to be.
  if (a.dataset.tab) return $("q").focus();
  if (document.activeElement !== document.body) return; // The user has gone on meanwhile.
  const twin = !a.rel && [...$("aside").querySelectorAll("a")].find(other => other.textContent === a.textContent);
  (twin || all("button.number")[0])?.focus({preventScroll: true});
};

document.onkeydown = event => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.target instanceof HTMLElement && event.target.matches("input:not([type=checkbox], [type=radio]), select")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  const buttons = all("button.number");
  const at = buttons.findIndex(button => button.closest("li")?.contains(document.activeElement));
  const action = {
    "/": () => control("q").select(),
    j: () => buttons[at + 1]?.focus(),
    k: () => buttons[at - 1]?.focus(),
    n: () => all("[rel=next]")[0]?.click(),
    p: () => all("[rel=prev]")[0]?.click(),
  }[/^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "").toLowerCase()]; // by place, for other scripts
  if (!action) return;
  event.preventDefault();
  action();
};

/** @type {(side: Side, fallback: string) => string} */
function languageName(side, fallback) {
  try {
    return info[side].lang && info.src.lang !== info.tgt.lang && new Intl.DisplayNames("en", {type: "language"}).of(info[side].lang) || fallback;
  } catch {
    return info[side].lang;
  }
}

request("info", "").then(async response => {
  info = await response.json();
  $("title").textContent = info.title || "Concordance";
  $("about").textContent = plural(info.pairs, "pair");
  $("src-name").textContent = languageName("src", "Source");
  $("tgt-name").textContent = languageName("tgt", "Target");
  $("synonyms").hidden = !info.synonyms;
  if (!info.src.lang || !info.tgt.lang) $("format").firstElementChild?.remove();
  onpopstate = draw;
  const typed = control("q").value;
  await draw();
  control("q").value ||= typed;
}).catch(showError);
