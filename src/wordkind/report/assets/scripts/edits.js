// What the user can do to the classes. Each action ends by announcing an "edit" event.

import { lexicon } from "./data.js";
import { download, say } from "./dom.js";
import { guardJournal, journal, readJournal, writeJournal } from "./journal.js";
import { seedFile } from "./seeds.js";
import { applySteps, nameOf, state } from "./state.js";

function announceEdit() {
  dispatchEvent(new Event("edit"));
}

function commit(message) {
  applySteps(journal.steps);
  journal.unsaved = journal.steps.length ? seedFile() : null;
  writeJournal();
  say(message);
  announceEdit();
}

function take(step, message) {
  journal.steps.push({ ...step, message });
  journal.undone = [];
  commit(message);
}

/** A name must fit in one field of one line. */
function tidy(name) {
  return name
    .normalize("NFC")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

/** Isolate a word inside a message, in case it runs from right to left. */
function quoted(text) {
  return `“\u2068${text}\u2069”`;
}

export function rename(label, typed) {
  const name = tidy(typed);
  if (name === state.names[label]) return;
  const merges = name && state.names.includes(name) ? ", which merges it with its namesake" : "";
  const outcome = name ? `is named ${quoted(name)}${merges}` : "has no name";
  take({ label, name }, `Class ${label} ${outcome}.`);
}

/** Put a word in a class. If it is there already, this confirms it. */
export function place(id, label) {
  const verb = label === state.classes[id] ? "is confirmed in" : "moves to";
  const message = `${quoted(lexicon.words[id])} ${verb} ${quoted(nameOf(label))}.`;
  take({ label, word: lexicon.words[id] }, message);
}

export function placeInNew(id, typed) {
  const name = tidy(typed);
  if (!name) return;
  if (state.names.includes(name)) {
    place(id, state.names.indexOf(name));
  } else {
    const message = `${quoted(lexicon.words[id])} moves to the new class ${quoted(name)}.`;
    take({ label: state.names.length, name, word: lexicon.words[id] }, message);
  }
}

export function uncheck(id) {
  take(
    { label: null, word: lexicon.words[id] },
    `${quoted(lexicon.words[id])} is no longer checked.`,
  );
}

export function undo() {
  if (!journal.steps.length) return;
  journal.undone.push(journal.steps.pop());
  commit(`Undone: ${journal.undone.at(-1).message}`);
}

export function redo() {
  if (!journal.undone.length) return;
  journal.steps.push(journal.undone.pop());
  commit(journal.steps.at(-1).message);
}

export function saveSeeds() {
  download("seeds.tsv", seedFile(), "text/tab-separated-values");
  journal.unsaved = null;
  writeJournal();
  say("Your browser is saving seeds.tsv.");
  announceEdit();
}

export function resumeEdits() {
  readJournal();
  applySteps(journal.steps);
  guardJournal(() => {
    applySteps(journal.steps);
    announceEdit();
  });
}
