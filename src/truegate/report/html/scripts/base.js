"use strict";

document.documentElement.classList.add("scripted");

(function theme() {
  const button = document.getElementById("theme");
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const show = () => button.setAttribute("aria-pressed", String(isDark()));
  button.addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    show();
  });
  system.addEventListener("change", show);
  button.hidden = false;
  show();
})();

(function copying() {
  // A CI server may frame the page without the clipboard. The command is then left selected.
  async function copy(code) {
    try {
      await navigator.clipboard.writeText(code.textContent);
      return "Copied";
    } catch {
      getSelection().selectAllChildren(code);
      return document.execCommand("copy") ? "Copied" : "Selected";
    }
  }
  document.addEventListener("click", async (event) => {
    const button = event.target.closest(".command .copy");
    if (!button) return;
    const announcement = document.getElementById("announcement");
    const done = await copy(button.parentElement.querySelector("code"));
    button.textContent = announcement.textContent = done;
    setTimeout(() => {
      button.textContent = "Copy";
      announcement.textContent = "";
    }, 1600);
  });
})();

(function whereWeAre() {
  const links = [...document.querySelectorAll(".top nav a")];
  const isReached = (link) =>
    document.getElementById(link.hash.slice(1))?.getBoundingClientRect().top < innerHeight / 3;
  function mark() {
    const current = links.findLast(isReached);
    for (const link of links) link.ariaCurrent = link === current ? "location" : null;
    if (!current) return;
    const nav = current.parentElement; // on a phone it is wider than the screen
    nav.scrollLeft = current.offsetLeft - nav.offsetLeft - (nav.clientWidth - current.offsetWidth) / 2;
  }
  addEventListener("scroll", mark, { passive: true });
  addEventListener("load", mark);
})();

addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details.fold:not([open])");
  const unfold = (open) => folded.forEach((one) => (one.open = open));
  unfold(true);
  addEventListener("afterprint", () => unfold(false), { once: true });
});
