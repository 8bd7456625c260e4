// Steps through a replayed fight. `steps` comes from `_steps` in __init__.py.
const [back, slider, next] = document.querySelector("#controls").children;
const tokens = document.querySelectorAll("#replay .token");

function placesAfter(number) {
  return Object.assign({}, ...steps.slice(0, number + 1).map((step) => step.changed));
}

function show(wanted) {
  const number = Math.max(0, Math.min(wanted, steps.length - 1));
  const step = steps[number], now = placesAfter(number), before = placesAfter(number - 1);
  let moves = "";
  tokens.forEach((token, at) => {
    const [x, y, status, health] = now[at];
    token.setAttribute("transform", `translate(${x} ${y})`);
    token.setAttribute("class", `token ${status} ${token.dataset.name === step.actor ? "acting" : ""}`);
    token.querySelector(".health").setAttribute("width", 18 * health);
    token.querySelector("text").textContent = token.dataset.name + (status === "up" ? "" : ` (${status})`);
    if (number) moves += `M${before[at][0]} ${before[at][1]}L${x} ${y}`;
  });
  document.querySelector("#moves").setAttribute("d", moves);
  for (const door of document.querySelectorAll("#replay .door")) {
    door.setAttribute("class", `door ${step.doors[door.dataset.name]}`);
  }
  const when = number ? `Round ${step.round}${step.actor ? `: ${step.actor}` : ""}` : "The opening";
  document.querySelector("#when").textContent = `${when} (step ${number} of ${steps.length - 1})`;
  document.querySelector("#lines").textContent = step.lines.join("\n");
  slider.value = number;
}

back.onclick = () => show(slider.valueAsNumber - 1);
next.onclick = () => show(slider.valueAsNumber + 1);
slider.oninput = () => show(slider.valueAsNumber);
onkeydown = (event) => {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (way && event.target !== slider && !event.altKey) show(slider.valueAsNumber + way);
};
show(0);
