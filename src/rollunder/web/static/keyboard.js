// Shortcuts, the command bar's history, and the pairs of boxes for dice and their total.

const TYPING = "input, select, textarea";
const history = [];
let recalled = 0;

// A command that has been sent leaves its box, and can be recalled with the arrow keys.
export function remember(form) {
  const line = form.querySelector("[data-history]");
  if (!line?.value) return;
  recalled = history.push(line.value);
  line.value = "";
}

function recall(event) {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (event.key === "Escape") event.target.blur();
  if (!step) return;
  event.preventDefault();
  recalled = Math.min(Math.max(recalled + step, 0), history.length);
  event.target.value = history[recalled] ?? "";
}

function shortcut(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.target.matches(TYPING) || document.querySelector("dialog[open]")) return;
  const controls = [...document.querySelectorAll("[aria-keyshortcuts]")];
  const control = controls.find((each) => each.getAttribute("aria-keyshortcuts") === event.key);
  if (!control) return;
  event.preventDefault();
  if (control.matches(TYPING)) control.focus();
  else control.click();
}

addEventListener("keydown", (event) => (event.target.matches("[data-history]") ? recall(event) : shortcut(event)));

// 'dice + 6 = total': typing in either box fills the other.
addEventListener("input", ({ target }) => {
  if (!target.matches("[data-plus]")) return;
  const other = [...target.closest(".sum").querySelectorAll("input")].find((box) => box !== target);
  const value = /^\s*-?\d+\s*$/.test(target.value) ? Number(target.value) : NaN;
  other.value = Number.isNaN(value) ? "" : value + Number(target.dataset.plus);
});
