// Runs before the page is painted, so that a dark page never flashes white.
{
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;
  let chosen = null;
  try {
    chosen = localStorage.getItem("theme");
  } catch {
    // Storage is turned off, so a choice lasts for this page alone.
  }
  const apply = () => {
    root.dataset.theme = chosen ?? (system.matches ? "dark" : "light");
    const dark = root.dataset.theme === "dark";
    document.querySelector("[data-theme-switch]")?.setAttribute("aria-pressed", dark);
  };
  apply();
  system.addEventListener("change", apply);
  addEventListener("DOMContentLoaded", apply);
  addEventListener("click", ({ target }) => {
    if (!target.closest("[data-theme-switch]")) return;
    chosen = root.dataset.theme === "dark" ? "light" : "dark";
    apply();
    localStorage.setItem("theme", chosen);
  });
}
