// Each browser keeps its own choice of theme. Until it chooses, it follows the system's.
function showTheme(dark) {
  setDark(dark);
  localStorage.setItem("rollunder-theme", dark ? "dark" : "light");
}

addEventListener("DOMContentLoaded", () => {
  const chosen = localStorage.getItem("rollunder-theme");
  if (chosen) showTheme(chosen === "dark");
});

addEventListener("click", (event) => {
  if (event.target.closest("[data-theme-switch]")) {
    showTheme(!document.body.classList.contains("body--dark"));
  }
});
