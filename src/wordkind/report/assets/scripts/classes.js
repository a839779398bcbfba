// The classes at a glance, and one class in full.

import {
  classesAfter,
  classesBefore,
  contextsOfClass,
  direction,
  learnedClasses,
  lexicon,
  survey,
  tagsOfClass,
  unit,
} from "./data.js";
import { button, counted, html, meter, note, paged, percent, section } from "./dom.js";
import {
  affixes,
  bars,
  chip,
  contextBars,
  frame,
  hint,
  lookOf,
  nameField,
  suggestedName,
  wordButton,
  wordList,
} from "./parts.js";
import { go } from "./route.js";
import { isChecked, liveClasses, state, typicalWords } from "./state.js";

const CARDS = 60;
const DOUBTFUL_BELOW = 40;

export function classesView() {
  const labels = liveClasses();
  const many = labels.length > CARDS;
  // By their learned sizes, so that cards stay put while words move. The user's own come first.
  const size = (label) => survey.classes.types[label] ?? survey.types;
  if (many) labels.sort((a, b) => size(b) - size(a));
  const largest = Math.max(...state.tokens);
  const cards = (shown) =>
    html(
      "div",
      { class: "cards" },
      shown.map((label) => card(label, largest)),
    );
  return [
    html("h2", { class: "unseen" }, "The classes"),
    many && note(`The classes with the most ${unit}s come first. The tree shows their relations.`),
    paged("cards", labels, CARDS, cards),
  ];
}

function card(label, largest) {
  const frames = contextsOfClass(label).map(([context]) => frame(context));
  const endings = affixes(label).slice(0, 3);
  const [tag] = tagsOfClass(label);
  const open = { type: "button", class: "link", "data-class": label };
  return html(
    "article",
    { class: `card ${lookOf(label)}`, "aria-label": `Class ${label}` },
    html(
      "div",
      { class: "card-head" },
      html("span", { class: "chip" }, String(label)),
      nameField(label),
      suggestedName(label),
    ),
    wordList(typicalWords(label, 14)),
    html("div", { class: "cues", dir: direction }, endings, frames.slice(0, 4)),
    html(
      "div",
      { class: "card-foot note" },
      html("button", open, `${counted(state.types[label], unit)} ›`),
      mergedWith(label),
      tag && html("span", {}, `${tag[1]}% `, html("bdi", {}, survey.agreement.tags[tag[0]])),
      html(
        "span",
        { class: "share", title: "Its share of the tokens" },
        meter(state.tokens[label] / largest),
        tokenShare(label),
      ),
    ),
  );
}

function tokenShare(label) {
  return percent(state.tokens[label] / survey.tokens);
}

function mergedWith(label) {
  if (!state.names[label]) return null;
  const others = liveClasses().filter(
    (other) => other !== label && state.merged[other] === state.merged[label],
  );
  return others.length > 0 && html("span", {}, `merged with ${others.join(", ")}`);
}

export function classView(label) {
  const members = state.members[label];
  const unlisted = state.types[label] - members.length;
  const [contexts, endings] = [contextsOfClass(label), affixes(label)];
  const tags = tagsOfClass(label).map(([tag, share]) => [
    html("bdi", {}, survey.agreement.tags[tag]),
    share / 100,
    `${share}%`,
  ]);
  const doubtful = (id) => !isChecked(id) && lexicon.confidence?.[id] < DOUBTFUL_BELOW;
  const draw = (id) => wordButton(id, doubtful(id) && "doubtful");
  return html(
    "div",
    { class: `class-page ${lookOf(label)}` },
    button("‹ All classes", () => go({ class: null }), { class: "link" }),
    html(
      "h2",
      {},
      html("span", { class: "chip" }, String(label)),
      nameField(label),
      suggestedName(label),
    ),
    html(
      "p",
      { class: "explanation" },
      `${counted(state.types[label], unit)} and ${counted(state.tokens[label], "token")}, `,
      `${tokenShare(label)} of the corpus. `,
      mergedWith(label),
    ),
    html(
      "div",
      { class: "facts" },
      contexts.length > 0 && section("Telling contexts", contextBars(contexts.slice(0, 6))),
      adjacent("Comes after", classesBefore(label), "start"),
      adjacent("Comes before", classesAfter(label), "end"),
      endings.length > 0 &&
        section("Telling affixes", html("div", { class: "cues", dir: direction }, endings)),
      tags.length > 0 && section("Tags in the corpus", bars(tags)),
    ),
    section(
      `Its ${unit}s, commonest first`,
      members.some(doubtful) && note("A dotted line marks low confidence."),
      paged(`class ${label}`, members, 300, (ids) => wordList(ids, draw)),
      unlisted > 0 && note(`lexicon.tsv has ${counted(unlisted, `rarer ${unit}`)} more.`),
    ),
  );
}

function adjacent(title, neighbours, edge) {
  const rows = neighbours.map(([label, share]) => [
    label === learnedClasses
      ? html("i", { class: "note" }, `the ${edge}`)
      : [chip(label), " ", html("span", { class: "note" }, hint(label, 2))],
    share / 100,
    `${share}%`,
  ]);
  return rows.length > 0 && section(title, bars(rows));
}
