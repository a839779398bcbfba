// How far labelling has come, and whether it is worth going on.

import { unit } from "../data.js";
import { aside, counted, html, meter, percent, svg } from "../dom.js";
import { state } from "../state.js";
import { latest } from "./following.js";

/** The estimate wavers by a point or two, so a gain is judged over this many answers. */
const RECENT_ANSWERS = 60;
const LEAST_GAIN = 0.01;

function verdict(curve) {
  const [answers, accuracy] = curve.at(-1);
  const earlier = curve.findLast(([then]) => then <= answers - RECENT_ANSWERS);
  if (!earlier) return "Go on: it is too early to tell where this levels off.";
  const [gain, recent] = [accuracy - earlier[1], `Your last ${answers - earlier[0]} answers`];
  return gain < LEAST_GAIN
    ? `${recent} gained less than a point. This is a good time to stop.`
    : `${recent} gained ${counted(Math.round(100 * gain), "point")}. More are likely to help.`;
}

function sparkline(curve) {
  const [width, height] = [120, 30];
  const scale = (values, length) => {
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return values.map((value) => 2 + ((length - 4) * (value - low)) / (high - low || 1));
  };
  const xs = scale(
    curve.map(([answers]) => answers),
    width,
  );
  // With 1 among the values, a small wobble does not fill the height.
  const ys = scale([...curve.map(([, accuracy]) => accuracy), 1], height);
  const points = xs.map((x, at) => `${x.toFixed(1)},${(height - ys[at]).toFixed(1)}`).join(" ");
  const label = { role: "img", "aria-label": "The estimate after each answer" };
  return svg("svg", { width, height, class: "sparkline", ...label }, svg("polyline", { points }));
}

export function accuracyLine() {
  const { accuracy = null, curve = [] } = latest.advice ?? {};
  const labelled = `${counted(state.checked.size, unit)} and ${counted(state.corrections.length, "token")} labelled here.`;
  const isFirstEstimate = !latest.advice?.is_assessed;
  const estimate =
    accuracy === null
      ? aside(
          isFirstEstimate
            ? "Checking the labels so far…"
            : "After some more answers, the accuracy is estimated here.",
        )
      : [
          html(
            "span",
            {},
            html("strong", {}, `Estimated accuracy: ${percent(accuracy)}`),
            " of untagged tokens",
          ),
          curve.length > 2 ? sparkline(curve) : meter(accuracy),
          curve.length > 0 && aside(verdict(curve)),
        ];
  return html(
    "p",
    { class: "accuracy" },
    estimate,
    html("span", { class: "note tally" }, labelled),
  );
}
