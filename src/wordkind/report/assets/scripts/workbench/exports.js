// What the user takes away, and what a colleague sends back.

import { unnamedClasses } from "../check.js";
import { unit } from "../data.js";
import {
  aside,
  button,
  counted,
  download,
  heading,
  html,
  link,
  note,
  notice,
  say,
} from "../dom.js";
import { take } from "../edits.js";
import { refresh } from "../journal.js";
import { go } from "../route.js";
import { downloadSeeds } from "../seeds.js";
import { state, wasTaggedEarlier } from "../state.js";
import { fileChooser, upload } from "./choosing.js";
import { flush, outbox } from "./saving.js";
import { post, send } from "./server.js";
import { spinner } from "./status.js";

/** The card whose work is under way, and what each card last had to say. */
const exporting = { card: null, outcomes: new Map(), acceptsWords: false };

async function attempt(card, work) {
  exporting.card = card;
  exporting.outcomes.delete(card);
  refresh();
  try {
    await flush();
    if (outbox.waiting.length) throw new Error(outbox.error);
    exporting.outcomes.set(
      card,
      (await work()).map((text) => note(text)),
    );
  } catch (error) {
    exporting.outcomes.set(card, notice(error.message));
  }
  exporting.card = null;
  refresh();
}

async function fetchExport(kind) {
  const variant = kind === "annotated" && exporting.acceptsWords ? "-accepting-words" : "";
  const response = await send("POST", `exports/${kind}${variant}`);
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  download(name, await response.blob(), "application/octet-stream");
  say(`Your browser is saving ${name}.`);
  return [`Saved as ${name}, with your other downloads.`];
}

async function bringIn(file) {
  const { step, notes } = await (await upload("corrections", { file, name: file.name })).json();
  take(step, step.message);
  return [`${step.message} Undo takes it all back.`, ...notes];
}

function exportCard(title, explanation, controls) {
  const working = [spinner(), aside("Working… "), button("Cancel", () => post("cancel"))];
  return html(
    "section",
    { class: "card", "aria-label": title },
    html("h3", {}, title),
    html("p", {}, explanation),
    html("div", { class: "row" }, exporting.card === title ? working : controls),
    exporting.outcomes.get(title),
  );
}

function downloadCard(title, explanation, ...kinds) {
  const buttons = kinds.map(([kind, label], at) =>
    button(label, () => attempt(title, () => fetchExport(kind)), {
      class: !at && "primary",
      disabled: exporting.card !== null,
    }),
  );
  return exportCard(title, explanation, buttons);
}

/** A copy never loses a tag that a person gave, so some corrections have no place in it. */
function overruledNote({ own_tags }) {
  const overruled = [...state.tagged.keys()].filter(wasTaggedEarlier).length;
  return (
    own_tags &&
    overruled > 0 &&
    html(
      "strong",
      {},
      ` That includes ${counted(overruled, "tag")} that you corrected or confirmed here. The table has the old and the new.`,
    )
  );
}

/** A word's label is a rule, and the user has not seen every token that it applies to. */
function wordsChoice() {
  const onchange = (event) => {
    exporting.acceptsWords = event.target.checked;
  };
  return (
    state.checked.size > 0 &&
    html(
      "label",
      { class: "own-line" },
      html("input", { type: "checkbox", checked: exporting.acceptsWords && "", onchange }),
      ` Also leave the mark off every token of the ${counted(state.checked.size, unit)} that I labelled`,
    )
  );
}

function unnamedWarning() {
  const unnamed = unnamedClasses();
  return (
    unnamed.length > 0 &&
    html(
      "strong",
      { class: "own-line" },
      `Without a name: ${counted(unnamed.length, "class")}, which will give tags such as unnamed-${unnamed[0]}. `,
      link("Name the classes ›", () => go({ view: "classes" })),
    )
  );
}

export function exportView(files) {
  const theirs = "A colleague's corrections";
  const onChosen = ([{ file }]) => attempt(theirs, () => bringIn(file));
  return [
    heading("Take your work away", "Each has the classes as they now stand, with all your edits."),
    html(
      "div",
      { class: "cards exports" },
      downloadCard(
        "Tagged files",
        [
          "Copies of your files, with a tag for every word. Plain text becomes CoNLL-U. Tags that the files already have stay.",
          overruledNote(files),
          " A new tag is marked as a guess, such as “n?”, unless you checked that very token.",
          wordsChoice(),
          unnamedWarning(),
        ],
        ["annotated", "Download tagged files"],
        ["table", "As one table"],
      ),
      downloadCard(
        "Lexicon",
        "A workbook with a row for each word: its class, its count and how sure the model is.",
        ["lexicon", "Download the lexicon"],
      ),
      downloadCard(
        "Report to share",
        "One page that opens anywhere, in which a colleague can browse and correct. It lists words, but quotes no sentence unless you choose that.",
        ["report", "Download the report"],
        ["report-with-sentences", "With sentences"],
      ),
      downloadCard(
        "Model",
        [
          "Its folder, zipped, for ",
          html("code", {}, "wordkind tag"),
          " and the other commands. It is as private as the corpus.",
        ],
        ["model", "Download the model"],
      ),
    ),
    heading(
      "Work with others",
      "Send a report. They correct it, press Save seeds, and send that file back.",
    ),
    html(
      "div",
      { class: "cards exports" },
      exportCard(
        theirs,
        "A file of seeds from a report, or a corrected lexicon. Where you have both labelled a word, yours stands.",
        fileChooser("Bring in a file…", onChosen, { disabled: exporting.card !== null }),
      ),
      exportCard(
        "Your corrections",
        "A file of seeds, for someone else's workbench or as a backup. It quotes the sentences of corrected tokens.",
        button("Download corrections", () => downloadSeeds()),
      ),
    ),
  ];
}
