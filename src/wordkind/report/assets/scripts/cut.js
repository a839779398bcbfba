// The model's tree and its cuts. `cutTree` follows `Tree.cut` in methods/tree.py step for step.

import { lexicon, perSurvey, survey } from "./data.js";

/** A branch lighter than this share of an average class is an outlier, not a class. */
const OUTLIER_SHARE = 0.2;

export function leafCount() {
  return survey.tree.merges.length + 1;
}

export function rootNode() {
  return 2 * leafCount() - 2;
}

export function heightOf(node) {
  return survey.tree.heights[node - leafCount()];
}

export function childrenOf(node) {
  return survey.tree.merges[node - leafCount()];
}

/** A value for every node, from the leaves' values and a way to join two. */
export function upward(values, join) {
  const all = [...values];
  for (const [left, right] of survey.tree.merges) all.push(join(all[left], all[right]));
  return all;
}

/** The leaves under a node, from left to right. */
export function leavesUnder(top) {
  const [found, stack] = [[], [top]];
  while (stack.length) {
    const node = stack.pop();
    if (node < leafCount()) found.push(node);
    else stack.push(childrenOf(node)[1], childrenOf(node)[0]);
  }
  return found;
}

export const leavesBelow = perSurvey(() => upward(Array(leafCount()).fill(1), (a, b) => a + b));

export const parents = perSurvey(() => {
  const above = [];
  survey.tree.merges.forEach(([left, right], step) => {
    above[left] = above[right] = leafCount() + step;
  });
  return above;
});

const nodeWeights = perSurvey(() =>
  survey.weighted ? upward(lexicon.counts.slice(0, leafCount()), (a, b) => a + b) : leavesBelow(),
);

/** Each leaf's class when the tree is cut into so many, or -1 for an outlier. */
export function cutTree(classes) {
  let least = survey.weighted ? (OUTLIER_SHARE * nodeWeights()[rootNode()]) / classes : 0;
  let roots = splitTree(classes, least);
  while (roots.length < classes) {
    least = least > 1 ? least / 2 : 0;
    roots = splitTree(classes, least);
  }
  const rootOf = Array(leafCount()).fill(-1);
  for (const root of roots) {
    for (const leaf of leavesUnder(root)) rootOf[leaf] = root;
  }
  const labels = new Map([[-1, -1]]);
  for (const leaf of leavesUnder(rootNode())) {
    if (!labels.has(rootOf[leaf])) labels.set(rootOf[leaf], labels.size - 1);
  }
  return rootOf.map((root) => labels.get(root));
}

/** Undo merges from the top until there are enough branches that weigh `least`. */
function splitTree(classes, least) {
  const rootOf = new Map([[rootNode(), rootNode()]]);
  for (let node = rootNode(); node >= leafCount() && rootOf.size < classes; node--) {
    const heavy = childrenOf(node).filter((child) => nodeWeights()[child] >= least);
    if (!rootOf.has(node) || !heavy.length) continue;
    const above = rootOf.get(node);
    rootOf.delete(node);
    for (const child of heavy) rootOf.set(child, heavy.length === 2 ? child : above);
  }
  return [...rootOf.values()];
}
