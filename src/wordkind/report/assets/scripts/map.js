// The map of the commonest words. A name that finds no room beside commoner ones is a dot.

import { isolated } from "./bidi.js";
import { lexicon, survey, unit } from "./data.js";
import { button, heading, html, note, number, replace, svg } from "./dom.js";
import { canvas, figure, figureWidth, fitted, mark, STRONG, widthOf } from "./figure.js";
import { keepingFocus, rove } from "./keys.js";
import { lookOf } from "./parts.js";
import { routeNumber } from "./route.js";
import { nameOf, state } from "./state.js";

const MARGIN = 50;
const MOST_ZOOM = 24;
const ZOOM_STEP = 1.6;
/** The survey's places lie in a square of this side. */
const SIDE = 1000;
const CENTRE = { x: SIDE / 2, y: SIDE / 2 };
const NAMED_CLASSES = 40;
/** Where a name may stand if its own place is taken, nearest first. */
const NUDGES = [0, -14, 14, -28, 28]
  .flatMap((dy) => [0, -16, 16, -32, 32].map((dx) => [dx, dy]))
  .sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
const PANS = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };

/** The zoom, and the place at the centre. */
const camera = { zoom: 1, ...CENTRE };

export function mapView() {
  if (!survey.places.length) {
    return heading("The map", "This model compares too many contexts for a map to be drawn.");
  }
  const width = figureWidth();
  const height = Math.round(Math.max(Math.min(innerHeight - 290, width), 420));
  const scale = (length) => (camera.zoom * (length - 2 * MARGIN)) / SIDE;
  const project = ([x, y]) => [
    width / 2 + (x - camera.x) * scale(width),
    height / 2 + (y - camera.y) * scale(height),
  ];
  const drawing = canvas(width, height, `A map of the commonest ${unit}s`);
  drawing.setAttribute("tabindex", -1); // It keeps the keys working where no word is in sight.
  const draw = () =>
    keepingFocus(drawing, () => rove(replace(drawing, drawMap(project, width, height))));
  const pan = (dx, dy) => {
    camera.x = Math.min(Math.max(camera.x - dx / scale(width), 0), SIDE);
    camera.y = Math.min(Math.max(camera.y - dy / scale(height), 0), SIDE);
    draw();
  };
  // The point that lies dx and dy from the centre stays where it is.
  const zoom = (factor, dx = 0, dy = 0) => {
    const before = camera.zoom;
    camera.zoom = Math.min(Math.max(before * factor, 1), MOST_ZOOM);
    if (camera.zoom === 1) Object.assign(camera, CENTRE);
    const shift = camera.zoom === 1 ? 0 : 1 - camera.zoom / before;
    drawing.classList.toggle("zoomed", camera.zoom > 1);
    pan(dx * shift, dy * shift);
  };
  listenToMap(drawing, pan, zoom);
  zoom(1);
  return [
    heading(
      "The map",
      `The ${number(survey.places.length)} commonest ${unit}s. `,
      "Those that are used alike lie close; long distances mean little.",
    ),
    figure(
      "map",
      drawing,
      button("Zoom in", () => zoom(ZOOM_STEP)),
      button("Zoom out", () => zoom(1 / ZOOM_STEP)),
      button("Whole map", () => zoom(0)),
    ),
    note(
      "Drag to move; pinch or double-click to zoom. By keyboard: ",
      html("kbd", {}, "+"),
      " and ",
      html("kbd", {}, "-"),
      ", and ",
      html("kbd", {}, "Shift"),
      " with an arrow.",
    ),
  ];
}

function listenToMap(drawing, pan, zoom) {
  const zoomAbout = (x, y, factor) => {
    const { left, top, width, height } = drawing.getBoundingClientRect();
    zoom(factor, x - left - width / 2, y - top - height / 2);
  };
  const zoomAt = (event, factor) => {
    event.preventDefault();
    zoomAbout(event.clientX, event.clientY, factor);
  };
  let last;
  drawing.addEventListener("pointerdown", (event) => {
    last = event;
  });
  drawing.addEventListener("pointermove", (event) => {
    if (!event.buttons || !last || camera.zoom === 1) return;
    const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
    // A hand that trembles while it clicks must not redraw the word under it.
    if (last.type === "pointerdown" && Math.hypot(dx, dy) < 5) return;
    drawing.setPointerCapture(event.pointerId);
    pan(dx, dy);
    last = event;
  });
  drawing.addEventListener("dblclick", (event) => zoomAt(event, 2));
  drawing.addEventListener("wheel", (event) => {
    if (event.ctrlKey) zoomAt(event, event.deltaY < 0 ? 1.15 : 1 / 1.15);
  });
  drawing.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey) return;
    // About the word that has the focus, which so stays in sight.
    const { left, top, width, height } = event.target.getBoundingClientRect();
    const centre = [left + width / 2, top + height / 2];
    if (event.key === "+" || event.key === "=") zoomAbout(...centre, ZOOM_STEP);
    else if (event.key === "-") zoomAbout(...centre, 1 / ZOOM_STEP);
    else if (event.shiftKey && PANS[event.key]) pan(...PANS[event.key]);
    else return;
    event.preventDefault();
  });
}

function drawMap(project, width, height) {
  const taken = [];
  const claim = (x, y, wide, high) => {
    const [left, right, top, bottom] = [x - wide / 2, x + wide / 2, y - high / 2, y + high / 2];
    const inside = left > 0 && right < width && top > 0 && bottom < height;
    const overlaps = (box) => left < box[1] && right > box[0] && top < box[3] && bottom > box[2];
    return inside && !taken.some(overlaps) && taken.push([left, right, top, bottom]) > 0;
  };
  const points = survey.places.map(project);
  const chosen = routeNumber("word", points.length);
  const [dots, names] = [[], []];
  const drawWord = (id) => {
    const [[x, y], label] = [points[id], state.classes[id]];
    const word = fitted(lexicon.words[id], 160);
    const wide = widthOf(word) + 12;
    const nudge = NUDGES.find(([dx, dy]) => claim(x + dx, y + dy, wide, 14));
    if (nudge) {
      const [left, middle] = [x + nudge[0] - wide / 2, y + nudge[1]];
      const name = {
        x: (left + 9).toFixed(1),
        y: (middle + 4.5).toFixed(1),
        class: `inked ${lookOf(label)} ${id === chosen ? "strong current" : ""}`,
        "data-word": id,
        role: "button",
      };
      const tip = svg("title", {}, `Class ${nameOf(label)}`);
      names.push(
        svg("g", {}, tip, svg("text", name, isolated(word)), mark(label, left + 4, middle, 0.65)),
      );
    } else if (x > 0 && x < width && y > 0 && y < height) {
      dots.push(mark(label, x, y, 0.55));
    }
  };
  if (chosen !== null) drawWord(chosen);
  const plates = classPlates(points, claim);
  for (const id of points.keys()) if (id !== chosen) drawWord(id);
  return [svg("g", { class: "dots" }, dots), names, plates];
}

/** Each large class's name, beside the member that is nearest to all the others. */
function classPlates(points, claim) {
  const groups = Map.groupBy(points, (_, id) => state.classes[id]);
  groups.delete(-1);
  const largest = [...groups].sort((a, b) => b[1].length - a[1].length).slice(0, NAMED_CLASSES);
  return largest.map(([label, members]) => {
    const spread = members.map(([x, y]) =>
      members.reduce((sum, other) => sum + Math.hypot(x - other[0], y - other[1]), 0),
    );
    const [x, centre] = members[spread.indexOf(Math.min(...spread))];
    const name = fitted(nameOf(label), 120, STRONG);
    const [y, width] = [centre - 20, widthOf(name, STRONG) + 28];
    return (
      claim(x, y, width + 2, 22) &&
      svg(
        "g",
        { class: `plate ${lookOf(label)}`, role: "button", "data-class": label },
        svg("rect", { x: x - width / 2, y: y - 10, width, height: 20, rx: 10 }),
        mark(label, x - width / 2 + 11, y),
        svg("text", { x: x + 6, y: y + 4.5, class: "strong middle" }, isolated(name)),
      )
    );
  });
}
