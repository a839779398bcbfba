// Ties the page together: draws whatever the address names, and again after each edit.

import { classesView, classView } from "./classes.js";
import { correctionsView, notices, welcomePanel } from "./corrections.js";
import { lexicon, survey } from "./data.js";
import { button, html, replace } from "./dom.js";
import { redo, resumeEdits, saveSeeds, undo } from "./edits.js";
import { journal } from "./journal.js";
import { keepingFocus, pressByKey } from "./keys.js";
import { mapView } from "./map.js";
import { orderView } from "./matrix.js";
import { go, route, routeNumber } from "./route.js";
import { scoresView } from "./scores.js";
import { findWord, matchingWords, searchPanel } from "./search.js";
import { state } from "./state.js";
import { textView } from "./text.js";
import { treeView } from "./tree.js";
import { wordPanel } from "./word.js";

const VIEWS = [
  ["Classes", classesView],
  ["Tree", treeView],
  ["Map", mapView],
  survey.order && ["Order", orderView],
  survey.text && ["Text", textView],
  survey.tagged && ["Scores", scoresView],
  ["Check", correctionsView],
].filter(Boolean);

const element = (selector) => document.querySelector(selector);
const [viewRegion, panelRegion, searchBox] = ["#view", "#panel", "search input"].map(element);
let missedQuery = null;
let opener = null;

function currentView() {
  return VIEWS.find(([name]) => name.toLowerCase() === route("view")) ?? VIEWS[0];
}

function drawView() {
  const [name, draw] = currentView();
  const label = routeNumber("class", state.names.length);
  keepingFocus(viewRegion, () => replace(viewRegion, label === null ? draw() : classView(label)));
  for (const link of element("nav").children) link.ariaCurrent = link.text === name ? "page" : null;
}

function drawPanel() {
  const id = routeNumber("word", lexicon.words.length);
  const found = missedQuery ? searchPanel(missedQuery) : id !== null && wordPanel(id);
  const close = button("×", closePanel, { class: "close", "aria-label": "Close" });
  keepingFocus(panelRegion, () => replace(panelRegion, found ? [close, found] : welcomePanel()));
  panelRegion.classList.toggle("open", Boolean(found));
  for (const word of viewRegion.querySelectorAll("[data-word]")) {
    word.classList.toggle("current", word.dataset.word === route("word"));
  }
}

function drawAll() {
  drawView();
  drawPanel();
  replace(element("#notices"), notices());
  element("#undo").disabled = !journal.steps.length;
  element("#redo").disabled = !journal.undone.length;
  element("#save").disabled = !state.checked.size && !state.names.some(Boolean);
  element("#save").classList.toggle("unsaved", Boolean(journal.unsaved));
  element("#save").title = journal.unsaved ? "The latest edits are not in a file yet" : "";
}

function openWord(id) {
  missedQuery = null;
  if (route("word") === String(id)) drawPanel();
  go({ word: id });
}

function closePanel() {
  missedQuery = null;
  go({ word: null });
  drawPanel();
  (opener?.isConnected ? opener : viewRegion).focus({ preventScroll: true });
}

function followAddress() {
  const where = () => ["view", "class", "node"].map(route).join();
  const scrolls = new Map();
  let last = where();
  addEventListener("hashchange", () => {
    if (where() !== last) {
      scrolls.set(last, scrollY);
      last = where();
      const hadFocus = viewRegion.contains(document.activeElement);
      drawView();
      if (hadFocus) viewRegion.focus({ preventScroll: true });
      scrollTo(0, scrolls.get(last) ?? Math.min(scrollY, element("header").offsetHeight));
    } else if (currentView()[1] === mapView) {
      drawView();
    }
    drawPanel();
    panelRegion.scrollTop = 0;
  });
}

/** A name is committed when its field is left. Redrawing then must not swallow the click. */
function redrawAfterEdits() {
  let [pressed, due] = [false, false];
  const settle = () =>
    setTimeout(() => {
      if (pressed || !due) return;
      due = false;
      drawAll();
    });
  for (const type of ["pointerdown", "pointerup", "pointercancel", "keydown"]) {
    addEventListener(type, () => {
      pressed = type === "pointerdown";
      settle();
    });
  }
  addEventListener("edit", () => {
    due = true;
    settle();
  });
}

function redrawOnResize() {
  let width = innerWidth;
  addEventListener("resize", () => {
    if (innerWidth !== width && viewRegion.querySelector("figure")) drawView();
    width = innerWidth;
  });
}

function onClick(event) {
  const target = event.target.closest("[data-word], [data-class]");
  if (!target) return;
  if (target.dataset.class) {
    go({ view: "classes", class: target.dataset.class });
    return;
  }
  openWord(target.dataset.word);
  if (!panelRegion.contains(target)) opener = target;
  // From the keyboard, the panel would otherwise be a long way off. Escape leads back.
  if (!event.detail) focusPanel();
}

function focusPanel() {
  drawPanel();
  panelRegion.focus({ preventScroll: true });
}

function onKey(event) {
  pressByKey(event);
  if (event.key === "Escape" && panelRegion.classList.contains("open")) closePanel();
  if (event.target.matches("input:not([type=range]), select")) return;
  if (event.key === "/") {
    event.preventDefault();
    searchBox.focus();
    searchBox.select();
  } else if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z") {
    event.preventDefault();
    (event.shiftKey ? redo : undo)();
  }
}

function onSearch(event) {
  event.preventDefault();
  const query = searchBox.value.trim();
  if (!query) return;
  const id = findWord(query);
  if (id >= 0) openWord(id);
  else missedQuery = query;
  opener = searchBox;
  focusPanel();
}

function offerCompletions() {
  const query = searchBox.value.trim();
  const options = (query ? matchingWords(query, 8) : []).map((id) => new Option(lexicon.words[id]));
  replace(element("#completions"), options);
}

function viewLink([name]) {
  const view = name.toLowerCase();
  const onclick = (event) => {
    event.preventDefault();
    go({ view, class: null });
  };
  return html("a", { href: `#view=${view}`, onclick }, name);
}

resumeEdits();
replace(element("nav"), VIEWS.map(viewLink));
element("#undo").addEventListener("click", undo);
element("#redo").addEventListener("click", redo);
element("#save").addEventListener("click", () => {
  saveSeeds();
  go({ view: "check", class: null });
});
searchBox.form.addEventListener("submit", onSearch);
searchBox.addEventListener("input", offerCompletions);
document.addEventListener("click", onClick);
document.addEventListener("keydown", onKey);
followAddress();
redrawAfterEdits();
redrawOnResize();
drawAll();
