// The lines around a word or a phrase. Each opens to its whole sentence.

import { directionOf } from "./bidi.js";
import { lexicon, survey, unit } from "./data.js";
import { button, counted, heading, html, link, note, paged, pager, range } from "./dom.js";
import { findPhrase } from "./find.js";
import { lookOf } from "./parts.js";
import { go, route, routeNumber } from "./route.js";
import {
  boundsOf,
  hasGap,
  holdsWholeCorpus,
  occurrences,
  positions,
  sentenceOf,
  spelling,
} from "./sentences.js";
import { nameOf, tokenClass } from "./state.js";
import { sentenceAround } from "./text.js";

const PANEL_LINES = 8;
const VIEW_LINES = 50;
const LINE_REACH = 16;
/** How many lines are looked through for the panel's. The wide view has them all. */
const SAMPLED_LINES = 216;
/** A line with a gap within so many tokens of its word shows too little of the word's use. */
const NEAR_GAP = 6;

const openLines = new Set();

/** Some occurrences from all over the corpus, in an order in which any first few are so too. */
export function spreadOut(found) {
  const stride = Math.ceil(found.length / PANEL_LINES);
  const mixed = range(Math.min(stride * PANEL_LINES, SAMPLED_LINES))
    .map((at) => found[Math.floor(at / PANEL_LINES) + (at % PANEL_LINES) * stride])
    .filter((position) => position !== undefined);
  return [...mixed.filter((position) => !isCutShort(position)), ...mixed.filter(isCutShort)];
}

function isCutShort(position) {
  const sentence = sentenceOf(position);
  return boundsOf(sentence).some(
    (end) => Math.abs(end - position) < NEAR_GAP && hasGap(sentence, end),
  );
}

/** A few lines for the panel. `query` is a word's number, or ~ and a phrase of `length` words. */
export function concordance(query, found, length = 1) {
  if (!found.length) {
    return note(
      holdsWholeCorpus() ? "It never occurs." : "The page's sample of the corpus lacks it.",
    );
  }
  return [
    link(
      `${counted(found.length, holdsWholeCorpus() ? "line" : "sampled line")}, in full width ›`,
      () => go({ view: "text", lines: query }),
    ),
    paged(
      `lines ${query}`,
      spreadOut(found),
      PANEL_LINES,
      (shown) => drawLines(shown, length),
      "Show more",
    ),
  ];
}

/** Occurrences with the commonest key first, and otherwise as they stand. */
function groupedBy(found, keyOf) {
  return [...Map.groupBy(found, keyOf).values()].sort((a, b) => b.length - a.length).flat();
}

function neighbourOf(position, distance) {
  const [start, stop] = boundsOf(sentenceOf(position));
  const other = position + distance;
  return other >= start && other < stop ? survey.text.words[other] : -1;
}

/** Every line of the word or the phrase that the address names. */
export function linesView() {
  const id = routeNumber("lines", lexicon.words.length);
  const title = id === null ? route("lines").slice(1) : lexicon.words[id];
  const slots = id === null ? findPhrase(title) : [[id]];
  const orders = new Map([
    ["corpus", ["As in the corpus"]],
    ["before", [`By the ${unit} before`, (position) => neighbourOf(position, -1)]],
    ["after", [`By the ${unit} after`, (position) => neighbourOf(position, slots.length)]],
    ["class", ["By class", tokenClass]],
  ]);
  const order = orders.has(route("sort")) ? route("sort") : "corpus";
  const [all, [, keyOf]] = [slots ? occurrences(slots) : [], orders.get(order)];
  const found = keyOf ? groupedBy(all, keyOf) : all;
  const first = routeNumber("at", found.length) ?? 0;
  const sorters = [...orders].map(([sort, [label]]) =>
    button(label, () => go({ sort, at: null }), { "aria-pressed": String(sort === order) }),
  );
  return html(
    "div",
    { class: "inner-page" },
    link("‹ Running text", () => go({ view: "text" })),
    heading(
      html("bdi", {}, title),
      `${counted(found.length, "line")} in ${holdsWholeCorpus() ? "the whole" : "a part of the"} corpus. `,
      "Choose one to see its whole sentence.",
    ),
    html("div", { class: "sorters" }, sorters),
    drawLines(found.slice(first, first + VIEW_LINES), slots?.length),
    pager(first, VIEW_LINES, found.length, "line", (at) => go({ at })),
  );
}

function drawLines(found, length) {
  const lines = found.map((position) => drawLine(position, length));
  return html("div", { class: "concordance" }, lines);
}

function drawLine(position, length) {
  const sentence = sentenceOf(position);
  const [first, last] = boundsOf(sentence);
  const [start, end] = [Math.max(first, position - LINE_REACH), position + length];
  const stop = Math.min(last, end + LINE_REACH);
  const gap = (at) => (hasGap(sentence, at) ? ["…"] : []);
  const before = [
    ...gap(start),
    ...positions(start, position).flatMap((at) => [spelling(at), ...gap(at + 1)]),
  ];
  const after = [...positions(end, stop).flatMap((at) => [...gap(at), spelling(at)]), ...gap(stop)];
  const [own, label] = [positions(position, end).map(spelling), tokenClass(position)];
  const summary = html(
    "summary",
    { dir: directionOf([...before, ...own, ...after]), "data-key": `line ${position}` },
    html("span", { class: "before" }, html("span", {}, before.join(" "))),
    html("mark", { class: lookOf(label), title: `Class ${nameOf(label)}` }, own.join(" ")),
    html("span", { class: "after" }, html("span", {}, after.join(" "))),
  );
  const fill = () => {
    if (line.open) openLines.add(position);
    else openLines.delete(position);
    if (line.open && line.children.length === 1) line.append(sentenceAround(position, length));
  };
  const line = html("details", { open: openLines.has(position) && "", ontoggle: fill }, summary);
  fill();
  return line;
}
