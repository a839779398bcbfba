// Finding a word, however it is typed.

import { lexicon, once, survey, unit, wordIds } from "./data.js";
import { html, note, number, section } from "./dom.js";
import { wordList } from "./parts.js";

/** Without case, accents and the shapes of apostrophes. */
function loosen(text) {
  return text
    .normalize("NFD")
    .toLowerCase()
    .replace(/\p{Mn}/gu, "")
    .replace(/[’‘ʼ]/g, "'");
}

const looseWords = once(() => lexicon.words.map(loosen));

/** The word that was typed, or else the commonest that differs only slightly; or -1. */
export function findWord(query) {
  const exact = [query, query.normalize("NFC"), query.normalize("NFC").toLowerCase()]
    .map((spelling) => wordIds().get(spelling))
    .find((id) => id !== undefined);
  return exact ?? looseWords().indexOf(loosen(query));
}

/** The commonest words that fit a query. In it, * stands for any letters. */
export function matchingWords(query, most) {
  const escaped = loosen(query).replace(/[.+?^$()[\]{}|\\]/g, "\\$&");
  const pattern = new RegExp(
    query.includes("*") ? `^${escaped.replace(/\*+/g, ".*")}$` : `^${escaped}`,
  );
  const found = [];
  for (const [id, word] of looseWords().entries()) {
    if (pattern.test(word) && found.push(id) === most) break;
  }
  return found;
}

export function searchPanel(query) {
  const isPattern = query.includes("*");
  const found = matchingWords(isPattern ? query : `*${query}*`, 100);
  const absent =
    lexicon.words.length < survey.types
      ? `It is not among the ${number(lexicon.words.length)} ${unit}s on this page. ` +
        `If it is rare, look in lexicon.tsv, which has all ${number(survey.types)}.`
      : `The corpus does not have this ${unit}.`;
  return [
    html("h2", {}, html("bdi", {}, query)),
    !(isPattern && found.length) && note(absent),
    found.length > 0 &&
      section(isPattern ? "The commonest that fit" : "These contain it", wordList(found)),
  ];
}
