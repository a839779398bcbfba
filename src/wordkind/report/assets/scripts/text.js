// Running text: each token over its morphemes, its gloss and its class.

import { directionOf } from "./bidi.js";
import { closedUp, once, survey, unit } from "./data.js";
import { button, heading, html, note, pager, range } from "./dom.js";
import { confirmTokens } from "./edits.js";
import { rove } from "./keys.js";
import { inLine, lookOf } from "./parts.js";
import { go, routeNumber } from "./route.js";
import {
  boundsOf,
  hasGap,
  holdsWholeCorpus,
  isCorrectable,
  layerValue,
  positions,
  sentenceOf,
  spelling,
} from "./sentences.js";
import { isChecked, isTagged, nameOf, tokenClass, tokenConfidence } from "./state.js";

const PAGE_LINES = 20;
const LONGEST_LINE = 120;
/** In per cent. */
const UNSURE_BELOW = 60;

/** Where each line starts. A text without sentence ends is one sentence, so long ones are cut. */
const lineStarts = once(() =>
  range(survey.text.running).flatMap((sentence) => {
    const [start, stop] = boundsOf(sentence);
    return range(Math.ceil((stop - start) / LONGEST_LINE)).map((at) => start + at * LONGEST_LINE);
  }),
);

export function isInRunningText(position) {
  return sentenceOf(position) < survey.text.running;
}

export function showInText(position) {
  const line = lineStarts().findLastIndex((start) => start <= position);
  go({ view: "text", at: line - (line % PAGE_LINES) });
}

export function textView() {
  const lines = lineStarts();
  const first = routeNumber("at", lines.length) ?? 0;
  const chosen = routeNumber("token", survey.text.words.length);
  const draw = (start) => {
    const stop = Math.min(boundsOf(sentenceOf(start))[1], start + LONGEST_LINE);
    const line = drawTokens(start, stop);
    line.querySelector(`[data-token="${chosen}"]`)?.setAttribute("data-sought", "");
    return html("div", { class: "text-line", dir: line.dir }, line, lineConfirmer(start, stop));
  };
  const turner = () => pager(first, PAGE_LINES, lines.length, "line", (at) => go({ at }));
  return [
    heading(
      "Running text",
      `Each token has its class under it. Choose one to correct it alone, or its ${unit} everywhere. `,
      "✓ confirms a whole line, which then stays as it is. ",
      survey.tagging.confidence && "A dotted line marks a token of which the model is unsure.",
    ),
    turner(),
    rove(html("div", { class: "running" }, lines.slice(first, first + PAGE_LINES).map(draw))),
    turner(),
    !holdsWholeCorpus() && note("The page holds only part of the corpus."),
  ];
}

/** Each token's edit quotes its utterance, so only one that fits on a line is confirmed at once. */
function lineConfirmer(start, stop) {
  const isWhole = survey.text.lengths[sentenceOf(start)] === stop - start;
  if (!isWhole || !isCorrectable(start)) return null;
  const open = positions(start, stop).filter((at) => !isTagged(at) && tokenClass(at) >= 0);
  return button("✓", () => open.length && confirmTokens(open), {
    class: "confirm",
    title: open.length ? "Every token of this line is right" : "This line is checked",
    "aria-label": "Confirm this line",
    "aria-pressed": String(!open.length),
    "data-key": `confirm ${start}`,
    "data-item": "",
  });
}

/** The whole sentence around a token, with so many tokens from there on marked. */
export function sentenceAround(position, marked = 1) {
  const [start, stop] = boundsOf(sentenceOf(position));
  const line = drawTokens(
    Math.max(start, position - 2 * LONGEST_LINE),
    Math.min(stop, position + 2 * LONGEST_LINE),
  );
  for (const at of positions(position, position + marked)) {
    line.querySelector(`[data-token="${at}"]`)?.classList.add("marked");
  }
  return rove(html("div", { class: "running" }, line));
}

function drawTokens(start, stop) {
  const [sentence, shown] = [sentenceOf(start), positions(start, stop)];
  const gap = (position) => hasGap(sentence, position) && html("span", { class: "gap" }, "…");
  // Morphemes that only repeat the words are not worth a row.
  const rows = [
    shown.some((at) => layerValue("morphemes", at).includes(" ")) && "morphemes",
    shown.some((at) => layerValue("glosses", at)) && "glosses",
  ].filter(Boolean);
  return html(
    "p",
    { dir: directionOf(shown.map(spelling)) },
    shown.map((position) => [gap(position), drawToken(position, rows)]),
    stop === boundsOf(sentence)[1] && gap(stop),
  );
}

function drawToken(position, rows) {
  const [id, label] = [survey.text.words[position], tokenClass(position)];
  const isUnsure =
    !isTagged(position) && !isChecked(id) && tokenConfidence(position) < UNSURE_BELOW;
  const marks = [isTagged(position) && "checked", isUnsure && "doubtful"].filter(Boolean);
  return html(
    "button",
    { type: "button", class: `token ${lookOf(label)}`, "data-word": id, "data-token": position },
    inLine(spelling(position)),
    rows.map((name) =>
      html("span", { class: name, dir: "auto" }, closedUp(layerValue(name, position)) || "\u00a0"),
    ),
    html("small", { dir: "auto", class: marks.join(" ") }, nameOf(label)),
  );
}
