// Finding one's way in the corpus. A token is known by its position in `survey.text.words`.

import { hiddenIds, lexicon, offsetsOf, once, survey, wordIds } from "./data.js";
import { range } from "./dom.js";

/** A correction quotes its whole utterance, so a text without sentence ends can take none. */
const LONGEST_CORRECTED = 2000;

const sentenceStarts = once(() => offsetsOf(survey.text.lengths));
const gapPlaces = once(() => new Set(survey.text.gaps.map(String)));

export function holdsWholeCorpus() {
  return survey.text.words.length === survey.tokens;
}

export function hasGap(sentence, position) {
  return gapPlaces().has(`${sentence},${position}`);
}

export function sentenceOf(position) {
  const starts = sentenceStarts();
  let [low, high] = [0, starts.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (starts[middle] <= position) low = middle;
    else high = middle;
  }
  return low;
}

export function boundsOf(sentence) {
  return [sentenceStarts()[sentence], sentenceStarts()[sentence + 1]];
}

export function positions(start, stop) {
  return range(stop - start).map((at) => start + at);
}

export function spelling(position) {
  return lexicon.words[survey.text.words[position]];
}

/** A token's value in the layer "glosses" or "morphemes", or "". */
export function layerValue(name, position) {
  const layer = survey.text.layers[name];
  return layer?.values[layer.codes[position]] ?? "";
}

/** Where a phrase begins. Each of its slots lists the words that may stand there. */
export function occurrences([first, ...rest]) {
  const [found, { words }] = [[], survey.text];
  const continues = (at) =>
    rest.every((ids, step) => ids.includes(words[at + step + 1])) &&
    sentenceOf(at) === sentenceOf(at + rest.length);
  for (const id of first) {
    for (let at = words.indexOf(id); at >= 0; at = words.indexOf(id, at + 1)) {
      if (!rest.length || continues(at)) found.push(at);
    }
  }
  return first.length > 1 ? found.sort((a, b) => a - b) : found;
}

function idsIn(sentence) {
  return survey.text.words.slice(...boundsOf(sentence));
}

function hashOf(ids, start, stop) {
  let hash = 0;
  for (let at = start; at < stop; at++) hash = (Math.imul(hash, 1_000_003) + ids[at] + 1) | 0;
  return hash;
}

const sentenceHashes = once(() => {
  const starts = sentenceStarts();
  const hash = (_, at) => hashOf(survey.text.words, starts[at], starts[at + 1]);
  return starts.subarray(1).map(hash);
});

/** The sentences that have exactly these words, in order. */
function sentencesWith(ids) {
  const [found, hashes, hash] = [[], sentenceHashes(), hashOf(ids, 0, ids.length)];
  for (let at = hashes.indexOf(hash); at >= 0; at = hashes.indexOf(hash, at + 1)) {
    if (idsIn(at).join() === ids.join()) found.push(at);
  }
  return found;
}

/** Whether the page knows enough of a token's utterance to name it in a file of seeds. */
export function isCorrectable(position) {
  const sentence = sentenceOf(position);
  return (
    (holdsWholeCorpus() || sentence < survey.text.running - 1) &&
    survey.text.lengths[sentence] <= LONGEST_CORRECTED &&
    !idsIn(sentence).some((id) => hiddenIds().has(id))
  );
}

/** A token as edits name it, which still holds when text is added to the corpus. */
export function addressOf(position) {
  const sentence = sentenceOf(position);
  const ids = idsIn(sentence);
  return {
    words: ids.map((id) => lexicon.words[id]),
    position: position - sentenceStarts()[sentence],
    occurrence: sentencesWith(ids).indexOf(sentence),
  };
}

const located = new Map();

/** The position of the token with this address, or -1 if the page lacks it. */
export function locate({ words, position, occurrence }) {
  if (!survey.text) return -1;
  const key = words.join("\t");
  if (!located.has(key)) located.set(key, sentencesWith(words.map((word) => wordIds().get(word))));
  const sentence = located.get(key)[occurrence];
  return sentence === undefined ? -1 : sentenceStarts()[sentence] + position;
}
