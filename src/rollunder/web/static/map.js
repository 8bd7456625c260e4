// Pointing at the map, and dragging its tokens.

const LEAST_DRAG = 4; // pixels

// Where a pointer is, in the map's own units.
function pointOn(svg, event) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
}

// Where a pointer is, as a command gives a place.
export function placeOn(svg, event) {
  const { left, top, scale } = svg.dataset;
  const point = pointOn(svg, event);
  const rounded = (value) => Math.round(value * 2) / 2;
  return `${rounded(+left + point.x / scale)},${rounded(+top - point.y / scale)}`;
}

export function drag(token, down, dropped) {
  const svg = token.ownerSVGElement;
  const from = pointOn(svg, down);
  let moved = false;
  token.setPointerCapture(down.pointerId);
  token.onpointermove = (event) => {
    const to = pointOn(svg, event);
    moved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > LEAST_DRAG;
    if (moved) token.style.translate = `${to.x - from.x}px ${to.y - from.y}px`;
  };
  token.onpointerup = token.onpointercancel = (event) => {
    token.onpointermove = token.onpointerup = token.onpointercancel = null;
    token.style.translate = "";
    if (!moved || event.type !== "pointerup") return;
    const swallow = (click) => click.stopPropagation(); // the click that ends a drag is no tap
    addEventListener("click", swallow, true);
    setTimeout(() => removeEventListener("click", swallow, true));
    const onTheMap = svg.contains(document.elementFromPoint(event.clientX, event.clientY));
    if (onTheMap) dropped(placeOn(svg, event));
  };
}
