// The user's edits as a list of steps, kept in the browser's storage under the model's signature.

import { survey } from "./data.js";

const PREFIX = "wordkind:";
const KEY = PREFIX + survey.signature;

/** `unsaved` holds the file of seeds for as long as it has not been downloaded. */
export const journal = { steps: [], undone: [], unsaved: null, stored: true };

export function readJournal() {
  try {
    const { steps = [], undone = [], unsaved = null } = JSON.parse(localStorage.getItem(KEY)) ?? {};
    Object.assign(journal, { steps, undone, unsaved });
  } catch {
    journal.stored = false;
  }
}

export function writeJournal() {
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...journal, page: location.pathname }));
    journal.stored = true;
  } catch {
    journal.stored = false;
  }
}

/** Unsaved edits to other models whose reports this one has replaced. */
export function strandedEdits() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX) && key !== KEY)
      .map((key) => ({ key, ...JSON.parse(localStorage.getItem(key)) }))
      .filter(({ page, unsaved }) => unsaved && page === location.pathname);
  } catch {
    return [];
  }
}

export function markRescued({ key, ...entry }) {
  localStorage.setItem(key, JSON.stringify({ ...entry, unsaved: null }));
}

/** Follow the edits made in other tabs, and ask before leaving if edits would be lost. */
export function guardJournal(onChange) {
  addEventListener("storage", (event) => {
    if (event.key !== KEY) return;
    if (event.newValue === null) {
      writeJournal();
    } else if (journal.stored) {
      readJournal();
      onChange();
    }
  });
  addEventListener("beforeunload", (event) => {
    document.activeElement?.blur(); // A name that is being typed counts too.
    if (journal.unsaved && !journal.stored) event.preventDefault();
  });
}
