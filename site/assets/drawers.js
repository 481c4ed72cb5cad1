// What is open over the page: one drawer, or an answer. It has one place in the history, so that Back closes it.
import { settling } from "./settle.js";

const closers = new Set();
const openDrawer = () => document.querySelector("[data-is-open]");
const isAnyOpen = () => Boolean(openDrawer() || document.querySelector("#answer .card"));

// Closing by a tap leaves that place for the next time: going back would cancel any page that is on its way.
export function keepHistory() {
  if (!isAnyOpen() || history.state === "over") return;
  history.replaceState("under", "");
  history.pushState("over", "");
}

export function shutDrawer() {
  openDrawer()?.removeAttribute("data-is-open");
}

export function whenClosing(closer) {
  closers.add(closer);
}

function closeAll() {
  shutDrawer();
  for (const closer of closers) closer();
}

function change(how) {
  settling(how);
  keepHistory();
}

document.addEventListener("click", (event) => {
  const drawer = document.getElementById(event.target.closest("[data-opens]")?.dataset.opens);
  // A switch in a drawer, such as Sound, needs nothing further.
  if (!drawer && !event.target.closest("[data-closes], [data-is-open] > [aria-pressed]")) return;
  event.preventDefault();
  change(() => {
    closeAll();
    drawer?.setAttribute("data-is-open", "");
  });
  drawer?.querySelector("button")?.focus({ preventScroll: true });
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || event.defaultPrevented || !isAnyOpen()) return;
  event.preventDefault();
  change(closeAll);
});

addEventListener("popstate", () => {
  const isBeneath = history.state === "under";
  if (isBeneath) history.replaceState(null, "");
  if (isAnyOpen()) settling(closeAll);
  else if (isBeneath) history.back();
});

// Safari's keyboard covers the page, where other browsers make it shorter.
visualViewport.addEventListener("resize", () => {
  const isCovered = visualViewport.scale === 1 && visualViewport.height < innerHeight - 1;
  document.body.style.setProperty("--in-view", isCovered ? `${visualViewport.height}px` : "");
  if (isCovered && document.querySelector(".game")) scrollTo(0, 0);
});
