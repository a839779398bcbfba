// The classes at a glance, and one class in full.

import {
  classesAfter,
  classesBefore,
  contextsOfClass,
  direction,
  lexicon,
  survey,
  tagsOfClass,
  unit,
} from "./data.js";
import {
  aside,
  counted,
  html,
  link,
  meter,
  note,
  number,
  paged,
  percent,
  section,
  sum,
} from "./dom.js";
import { split } from "./edits.js";
import { rove } from "./keys.js";
import { classOrEdge, EDGE } from "./order.js";
import {
  affixes,
  bars,
  classWithWords,
  contextBars,
  frame,
  glossedWord,
  lookOf,
  nameField,
  suggestedName,
  wordList,
} from "./parts.js";
import { go } from "./route.js";
import { isChecked, partsOf, pooled, state, typicalWords } from "./state.js";

const CARDS = 60;
/** A confidence in per cent. */
const DOUBTFUL_BELOW = 40;
/** A percentage of fewer tagged tokens than this would claim too much, so the count is shown. */
const LEAST_TAGGED = 20;

export function classesView() {
  const labels = [...state.live];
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
    legend(),
    many && note(`The classes with the most ${unit}s come first. The tree shows their relations.`),
    paged("cards", labels, CARDS, cards),
  ];
}

function legend() {
  const entry = (sample, meaning) => html("span", {}, sample, " ", meaning);
  const sample = (kind, ...text) => html("span", { class: kind }, text);
  return html(
    "p",
    { class: "legend cues hue-0", "aria-label": "Legend" },
    entry(sample("affix", "-ing"), "telling affix"),
    survey.contexts && entry(sample("frame", "the ", sample("slot", "_")), "telling context"),
    survey.suggested && entry(sample("suggestion", "NOUN?"), "suggested tag: press to accept"),
    survey.agreement && entry(html("b", {}, "80% n"), "commonest tag in your files"),
    entry(meter(0.6), "share of the corpus"),
    entry(sample("checked"), "checked by you"),
  );
}

function card(label, largest) {
  const frames = pooled(contextsOfClass, label).map(([context]) => frame(context));
  const cues = [affixes(label).slice(0, 3), frames.slice(0, 4)];
  const open = { type: "button", class: "link", "data-class": label };
  const glossed = lexicon.glosses.length > 0;
  return html(
    "article",
    {
      class: `card ${lookOf(label)} ${glossed ? "with-glosses" : ""}`,
      "aria-label": `Class ${label}`,
    },
    html("div", { class: "card-head" }, classTitle(label)),
    wordList(typicalWords(label, 14), glossedWord),
    rove(html("div", { class: "cues", dir: direction }, cues)),
    html(
      "div",
      { class: "card-foot note" },
      html("button", open, `${counted(state.types[label], unit)} ›`),
      commonestTag(label),
      html(
        "span",
        { class: "share", title: "Its share of the tokens" },
        meter(state.tokens[label] / largest),
        tokenShare(label),
      ),
    ),
  );
}

function classTitle(label) {
  const parts = partsOf(label);
  const numbers = parts.length > 3 ? `${label}+…` : parts.join("+");
  return [html("span", { class: "chip" }, numbers), nameField(label), suggestedName(label)];
}

/** How a class's tokens are tagged in the corpus: [tag, count] pairs, and the count of all. */
export function taggingOf(label) {
  const total = sum(partsOf(label).map((part) => survey.agreement?.class_totals[part] ?? 0));
  return { tags: pooled(tagsOfClass, label), total };
}

export function tagName(tag) {
  return html("bdi", {}, survey.agreement.tags[tag]);
}

function commonestTag(label) {
  const { tags, total } = taggingOf(label);
  if (!total) return null;
  const [[tag, count]] = tags;
  const title = `${number(count)} of its ${counted(total, "tagged token")}`;
  const amount = total < LEAST_TAGGED ? `${count} of ${total} tagged` : percent(count / total);
  return html("span", { title }, `${amount} `, tagName(tag));
}

function tokenShare(label) {
  return percent(state.tokens[label] / survey.tokens);
}

export function classView(label) {
  const members = state.members[label];
  const unlisted = state.types[label] - members.length;
  const [contexts, endings] = [pooled(contextsOfClass, label), affixes(label)];
  const doubtful = (id) => !isChecked(id) && lexicon.confidence?.[id] < DOUBTFUL_BELOW;
  const draw = (id) => glossedWord(id, doubtful(id) && "doubtful");
  const parts = partsOf(label);
  return html(
    "div",
    { class: `class-page ${lookOf(label)}` },
    link("‹ All classes", () => go({ class: null })),
    html("h2", {}, classTitle(label)),
    html(
      "p",
      { class: "explanation" },
      `${counted(state.types[label], unit)} and ${counted(state.tokens[label], "token")}, `,
      `${tokenShare(label)} of the corpus. `,
      parts.length > 1 && [
        `Classes ${parts.join(", ")} are merged, as they have one name. `,
        link("Part them", () => split(label)),
      ],
    ),
    html(
      "div",
      { class: "facts" },
      contexts.length > 0 && section("Telling contexts", contextBars(contexts.slice(0, 6))),
      adjacent("Comes after", classesBefore, label, "start"),
      adjacent("Comes before", classesAfter, label, "end"),
      endings.length > 0 &&
        section("Telling affixes", rove(html("div", { class: "cues", dir: direction }, endings))),
      tagSection(label),
    ),
    section(
      `Its ${unit}s, commonest first`,
      members.some(doubtful) && note("A dotted line marks low confidence."),
      paged(`class ${label}`, members, 300, (ids) => wordList(ids, draw)),
      unlisted > 0 && note(`lexicon.tsv has ${counted(unlisted, `rarer ${unit}`)} more.`),
    ),
  );
}

function tagSection(label) {
  const { tags, total } = taggingOf(label);
  const rows = tags.slice(0, 3).map(([tag, count]) => [tagName(tag), count / total, number(count)]);
  return (
    total > 0 &&
    section(
      `Tags in the corpus, on ${counted(total, "token")}`,
      bars(rows),
      tags.length > 1 && link("Its misfits ›", () => go({ view: "scores", misfits: label })),
    )
  );
}

function adjacent(title, neighboursOfClass, label, edge) {
  const total = sum(partsOf(label).map((part) => survey.order?.totals[part] ?? 0));
  const rows = pooled(neighboursOfClass, label, classOrEdge)
    .sort((a, b) => b[1] - a[1])
    .slice(0, 6)
    .map(([other, count]) => [
      other === EDGE ? html("i", {}, aside(`the ${edge}`)) : classWithWords(other, 2),
      count / total,
      percent(count / total),
    ]);
  return rows.length > 0 && section(title, bars(rows));
}
