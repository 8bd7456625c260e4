// Where a point drawn in the builder lands: on a corner, on a wall, or on the grid.

const LINES = '.site > g:not(.leaf) > defs > path, .zone > path'; // as ui/map_site.py draws them

// The runs of points in a path of map_shapes.path_of, which are read again only when it changes.
export function runsOf(path) {
  const drawn = path.getAttribute("d") ?? "";
  if (path.read?.drawn !== drawn) {
    const points = (run) => run.replace("Z", "").split(" ").map((pair) => pair.split(",").map(Number));
    path.read = { drawn, runs: drawn.split("M").slice(1).map(points) };
  }
  return path.read.runs;
}

export const apart = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);
export const onGrid = (point, step) => (step ? point.map((metres) => Math.round(metres / step) * step) : point);

function footOn([x1, y1], [x2, y2], [x, y]) {
  const along = ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / ((x2 - x1) ** 2 + (y2 - y1) ** 2 || 1);
  const share = Math.min(Math.max(along, 0), 1);
  return [x1 + (x2 - x1) * share, y1 + (y2 - y1) * share];
}

// `near` is in metres. What ends at `leaving`, a corner being dragged, does not hold it back.
export function snapped(svg, point, near, step, leaving) {
  let [corner, line, cornerGap, lineGap] = [null, null, near, near];
  const moves = (at) => leaving && apart(at, leaving) < 0.005;
  for (const run of [...svg.querySelectorAll(LINES)].flatMap(runsOf)) {
    run.forEach((at, number) => {
      if (moves(at)) return;
      if (apart(at, point) < cornerGap) [corner, cornerGap] = [at, apart(at, point)];
      const before = run[number - 1];
      const gap = before && !moves(before) ? apart(footOn(before, at, point), point) : Infinity;
      if (gap < lineGap) [line, lineGap] = [[before, at], gap];
    });
  }
  const free = onGrid(point, step);
  return { at: corner ?? (line ? footOn(...line, free) : free), held: Boolean(corner ?? line) };
}
