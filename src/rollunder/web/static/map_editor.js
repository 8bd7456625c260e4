// The builder's drawing gestures. It shows each as it is made, and reports it to prepare/maps/tools.py.
import { apart, onGrid, runsOf, snapped } from "./map_snapping.js";
import { move, pointOn, scaleOf } from "./map_view.js";

const NEAR = { mouse: 9, touch: 18 }; // pixels
const LEAST_DRAG = 5;
let press; // the gesture that a pointer is down for
let run; // the first and the last corner of a wall that is being drawn click by click

const editorOf = (target) => target.closest?.(".map-editor");
const mapOf = (target) => target.closest?.(".map-editor .map-view > svg");
const nearness = (svg, event) => (NEAR[event.pointerType] ?? NEAR.mouse) / scaleOf(svg);
const pathOf = (points) => `M${points.join(" ")}`;

function rawPoint(svg, event) {
  const { x, y } = pointOn(svg, event);
  return [x, y];
}

// A length is measured, and a thing is pointed at, exactly where the pointer is. So is anything with Alt.
function pointAt(svg, event, leaving) {
  const { tool, grid } = editorOf(svg).dataset;
  if (event.altKey || tool === "Scale") return { at: rawPoint(svg, event) };
  return snapped(svg, rawPoint(svg, event), nearness(svg, event), Number(grid), leaving);
}

function report(svg, event, gesture, points, corner = "") {
  const form = editorOf(svg).querySelector("form");
  const written = points.map((point) => point.map((metres) => Number(metres.toFixed(3))).join()).join(" ");
  const fields = { gesture, points: written, near: nearness(svg, event).toFixed(2), corner };
  for (const [name, value] of Object.entries(fields)) form.elements[name].value = value;
  form.requestSubmit();
}

// Previews

function preview(svg, path, point, words = "") {
  const [band, mark] = [svg.querySelector(".rubber-band"), svg.parentElement.style];
  const radius = (point?.held ? 6 : 3) / scaleOf(svg);
  const dot = point ? `M${point.at[0] - radius} ${point.at[1]}a${radius} ${radius} 0 1 0 0 ${-radius / 99}` : "";
  band.setAttribute("d", path + dot);
  mark.setProperty("--measure", words ? `"${words}"` : "none");
}

const inMetres = (metres) => `${Number(Math.abs(metres).toFixed(2))}`;

function previewLine(svg, from, to) {
  const [[x1, y1], [x2, y2]] = [from, to.at];
  if (editorOf(svg).dataset.shape !== "box") preview(svg, pathOf([from, to.at]), to, `${inMetres(apart(from, to.at))} m`);
  else preview(svg, `M${from}H${x2}V${y2}H${x1}Z`, to, `${inMetres(x2 - x1)} × ${inMetres(y2 - y1)} m`);
}

function endRun() {
  if (run?.svg.isConnected) preview(run.svg, "");
  run = null;
}

// Gestures. Each has what to do as the pointer goes on, when it is let go, and if it never moved.

function drawing(svg, down) {
  const { tool, shape } = editorOf(svg).dataset;
  const start = pointAt(svg, down).at;
  const click = (event) => {
    if (shape === "run") carryOn(svg, event, start);
    else if (tool !== "Room" && tool !== "Scale") report(svg, event, "click", [tool === "Door" || tool === "Window" ? start : rawPoint(svg, event)]);
  };
  return {
    click,
    go: (event) => previewLine(svg, run?.last ?? start, pointAt(svg, event)),
    finish(event) {
      const end = pointAt(svg, event).at;
      if (run) carryOn(svg, event, end);
      else if (apart(start, end) > 0.01) report(svg, event, "drag", [start, end]);
      else click(event);
    },
  };
}

function carryOn(svg, event, corner) {
  if (!run) return void (run = { svg, first: corner, last: corner });
  const isAt = (point) => apart(corner, point) < Math.max(0.01, 3 / scaleOf(svg));
  if (isAt(run.last)) return endRun();
  report(svg, event, "go on", [run.last, corner]);
  if (isAt(run.first)) endRun();
  else run.last = corner;
}

function reshaping(svg, handle) {
  const { corner, newCorner } = handle.dataset;
  const [points] = runsOf(svg.querySelector(".selected .outline"));
  const old = points[Number(corner ?? newCorner)];
  const to = (event) => pointAt(svg, event, corner && old);
  const shaped = (at) => (corner ? points.map((each) => (apart(each, old) ? each : at)) : points.toSpliced(Number(newCorner) + 1, 0, at));
  return {
    go: (event) => preview(svg, pathOf(shaped(to(event).at)), to(event)),
    finish: (event) => report(svg, event, corner ? "corner" : "new corner", [old, to(event).at], corner ?? newCorner),
  };
}

function moving(svg, down, outline) {
  const [[points], start] = [runsOf(outline), rawPoint(svg, down)];
  const shift = (event) => {
    const [x, y] = rawPoint(svg, event);
    return onGrid([x - start[0], y - start[1]], event.altKey ? 0 : Number(editorOf(svg).dataset.grid));
  };
  return {
    click: (event) => report(svg, event, "click", [start]),
    go(event) {
      const [dx, dy] = shift(event);
      preview(svg, pathOf(points.map(([x, y]) => [x + dx, y + dy])));
    },
    finish: (event) => report(svg, event, "move", [[0, 0], shift(event)]),
  };
}

// With Select, a drag on open ground is left to map.js, which pans.
function gestureFor(svg, down) {
  const [handle, outline] = [down.target.closest("[data-corner], [data-new-corner]"), down.target.closest(".outline")];
  if (editorOf(svg).dataset.shape) return drawing(svg, down);
  if (handle) return reshaping(svg, handle);
  if (outline) return moving(svg, down, outline);
  return { pans: true, click: (event) => report(svg, event, "click", [rawPoint(svg, down)]) };
}

addEventListener("pointerdown", (event) => {
  const svg = mapOf(event.target);
  if (press) preview(press.svg, "");
  press = null;
  if (!svg || event.button === 2) endRun();
  if (!svg || event.button || !event.isPrimary || event.shiftKey || (event.target.closest(".token") && !run)) return;
  document.activeElement?.blur(); // so that what was typed is sent before the selection changes
  move(svg, event, event); // the view stays put, though the map grows
  press = { svg, down: event, ...gestureFor(svg, event) };
  if (!press.pans) event.stopPropagation();
}, true);

addEventListener("pointermove", (event) => {
  if (press && event.isPrimary) {
    press.moved ||= Math.hypot(event.clientX - press.down.clientX, event.clientY - press.down.clientY) > LEAST_DRAG;
    if (press.moved) press.go?.(event);
    return;
  }
  const svg = mapOf(event.target);
  if (!svg) return;
  if (editorOf(svg).dataset.shape !== "run") endRun();
  if (run) previewLine(svg, run.last, pointAt(svg, event));
  else preview(svg, "", editorOf(svg).dataset.shape && pointAt(svg, event));
});

for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, (event) => {
    if (!press) return;
    const { svg, moved, click, finish } = press;
    press = null;
    preview(svg, "");
    const onTheMap = svg.contains(document.elementFromPoint(event.clientX, event.clientY));
    if (type === "pointerup" && onTheMap) (moved ? finish : click)?.(event);
  });
}

addEventListener("contextmenu", (event) => mapOf(event.target) && event.preventDefault());

addEventListener("keydown", (event) => {
  if (!document.querySelector(".map-editor") || event.target.matches("input, textarea") || document.querySelector("dialog[open]")) return;
  if (event.key !== "Alt" && event.key !== "Shift") endRun();
  if (event.key === "Escape" && press) {
    preview(press.svg, "");
    press = null;
  }
  const step = (event.ctrlKey || event.metaKey) && { z: event.shiftKey ? "Redo" : "Undo", y: "Redo" }[event.key.toLowerCase()];
  const control = step ? `button[title^="${step} "]` : event.key === "Backspace" && '[aria-keyshortcuts="Delete"]';
  if (!control) return;
  event.preventDefault();
  document.querySelector(control)?.click();
});

// A dropped file goes the way of a chosen one.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    const box = document.querySelector(".map-editor [type=file]");
    if (!box || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (type !== "drop") return;
    box.files = event.dataTransfer.files;
    box.dispatchEvent(new Event("change", { bubbles: true }));
  });
}
