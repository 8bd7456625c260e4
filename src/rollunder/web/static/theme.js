// Each browser keeps its own choice of theme. Until it chooses, it follows the system's.
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function showTheme() {
  const chosen = localStorage.getItem("rollunder-theme");
  const dark = chosen ? chosen === "dark" : systemIsDark.matches;
  document.body.classList.toggle("body--dark", dark);
}

showTheme();
systemIsDark.addEventListener("change", showTheme);

addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) print();
  if (!event.target.closest("[data-theme-switch]")) return;
  localStorage.setItem("rollunder-theme", document.body.classList.contains("body--dark") ? "light" : "dark");
  showTheme();
});
