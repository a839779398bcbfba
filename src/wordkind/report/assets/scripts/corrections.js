// What to check next, what has been changed, and how to learn from it.

import { lexicon, neighboursOf, survey, unit } from "./data.js";
import { button, counted, download, heading, html, note, paged, section, table } from "./dom.js";
import { saveSeeds } from "./edits.js";
import { journal, markRescued, strandedEdits } from "./journal.js";
import { chip, hint, tintedWord, wordActions, wordButton, wordList } from "./parts.js";
import { go } from "./route.js";
import { nextCommand, seedRows } from "./seeds.js";
import { isChecked, liveClasses, state } from "./state.js";

function uncheckedDoubts() {
  return survey.doubtful.filter((id) => !isChecked(id));
}

/** The other class that a word's contexts or its neighbours point to, if any. */
function rivalClass(id) {
  const second = lexicon.second_classes?.[id] ?? -1;
  const votes = neighboursOf(id).map(([other]) => state.classes[other]);
  const support = (label) => votes.filter((vote) => vote === label).length;
  const [first] = votes.toSorted((a, b) => support(b) - support(a));
  const rival = second >= 0 ? second : first;
  return rival >= 0 && rival !== state.classes[id] ? rival : null;
}

function classWithWords(label) {
  return (
    label !== null && [
      chip(label),
      " ",
      html("span", { class: "note" }, label >= 0 && hint(label, 3)),
    ]
  );
}

export function correctionsView() {
  const rows = seedRows();
  const checked = rows.filter(([, , source]) => source === "checked").length;
  const doubts = uncheckedDoubts();
  const doubtTable = (ids) =>
    table(
      [unit, "its class", "or perhaps", ""],
      ids.map((id) => [
        wordButton(id),
        classWithWords(state.classes[id]),
        classWithWords(rivalClass(id)),
        wordActions(id),
      ]),
    );
  const stepList = (steps) =>
    html(
      "ol",
      { class: "steps", reversed: "", start: journal.steps.length },
      steps.map((step) => html("li", {}, step.message)),
    );
  return [
    heading(
      "Learn again from your corrections",
      rows.length
        ? `seeds.tsv holds ${counted(checked, `checked ${unit}`)}, and ${rows.length - checked} ` +
            "more that are common and confident in their named classes."
        : `Name a class, or move or confirm a ${unit}. The next round follows what you decide.`,
    ),
    html(
      "div",
      { class: "next" },
      button("Save seeds.tsv", saveSeeds, { class: "primary", disabled: !rows.length }),
      html("pre", {}, html("code", {}, nextCommand())),
    ),
    note("Put your corpus, and any options that you read it with, in the place of CORPUS."),
    heading("Worth checking next", `Doubtful ${unit}s on which many tokens depend come first.`),
    doubts.length ? paged("doubts", doubts, 10, doubtTable) : note("Nothing is left to suggest."),
    journal.steps.length > 0 && [
      heading(
        "Your edits",
        journal.unsaved ? "The latest are not in a file yet." : "All are saved.",
      ),
      paged("steps", journal.steps.toReversed(), 20, stepList),
    ],
  ];
}

/** What the panel shows until a word is chosen. */
export function welcomePanel() {
  const doubts = uncheckedDoubts().slice(0, 16);
  const unnamed = liveClasses()
    .filter((label) => !state.names[label])
    .sort((a, b) => state.tokens[b] - state.tokens[a]);
  const more = () => go({ view: "check", class: null });
  return [
    html("h2", {}, "Where to begin"),
    html(
      "p",
      { class: "explanation" },
      `Choose any ${unit} to see why it has its class, and to confirm or move it. Press `,
      html("kbd", {}, "/"),
      " to search; *ing finds an ending.",
    ),
    doubts.length > 0 &&
      section(
        "Worth checking next",
        wordList(doubts, tintedWord),
        button("More ›", more, { class: "link" }),
      ),
    unnamed.length > 0 &&
      section(
        "Large classes without a name",
        unnamed.slice(0, 5).map((label) => html("p", { class: "line" }, classWithWords(label))),
      ),
  ];
}

/** Warnings about edits that could be lost. */
export function notices() {
  const notice = (...parts) => html("p", { class: "notice", role: "alert" }, parts);
  const stranded = strandedEdits().map((entry) => {
    const settle = (event) => {
      markRescued(entry);
      event.target.closest(".notice").remove();
    };
    const rescue = (event) => {
      download("seeds-earlier.tsv", entry.unsaved, "text/tab-separated-values");
      settle(event);
    };
    return notice(
      `An earlier report in this folder has ${counted(entry.steps.length, "edit")}, not all saved. `,
      button("Save them", rescue),
      button("Dismiss", settle),
    );
  });
  const warning = "This browser is not keeping your edits. Save seeds before you leave the page.";
  return [stranded, !journal.stored && journal.unsaved && notice(warning)];
}
