// What is open over the page: one drawer, or an answer. It has one place in the history, so that Back closes it.
import { settling } from "./settle.js";

const closers = new Set();
let isLeaving = false;

const openDrawer = () => document.querySelector("[data-is-open]");
const isAnyOpen = () => Boolean(openDrawer() || document.querySelector("#answer .card"));

// Going back takes a moment, in which something else may open.
export function keepHistory() {
  const isNoted = Boolean(history.state?.isOpen);
  if (isLeaving || isNoted === isAnyOpen()) return;
  if (!isNoted) return history.pushState({ isOpen: true }, "");
  isLeaving = true;
  history.back();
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

// A drawer goes when it has nothing left in it.
document.addEventListener("redrawn", keepHistory);

addEventListener("popstate", () => {
  if (!isLeaving) settling(closeAll);
  isLeaving = false;
  keepHistory();
});

// Safari's keyboard covers the page, where other browsers make it shorter.
visualViewport.addEventListener("resize", () => {
  const isCovered = visualViewport.scale === 1 && visualViewport.height < innerHeight - 1;
  document.body.style.setProperty("--in-view", isCovered ? `${visualViewport.height}px` : "");
  if (isCovered && document.querySelector(".game")) scrollTo(0, 0);
});

if (history.state?.isOpen) history.replaceState(null, "");
