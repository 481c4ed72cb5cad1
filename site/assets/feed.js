// The feed follows the newest card, and loads older ones in place.
import { turnTo } from "./live.js";
import { isSending } from "./send.js";
import { settling } from "./settle.js";

document.addEventListener("click", (event) => {
  const older = event.target.closest("#older");
  if (older?.pathname !== location.pathname) return;
  event.preventDefault();
  turnTo(older.href);
});

const NEAR_THE_FOOT = 60;
const feed = document.getElementById("feed");
const newest = document.getElementById("newest");
const latest = () => feed.querySelector(".card");
let seen = latest();
let isFollowing = true;

// In a reversed column the foot is at 0. A card that is taller than the feed is shown from its top.
function showLatest() {
  const excess = (latest()?.offsetHeight ?? 0) + 16 - feed.clientHeight;
  feed.scrollTo(0, -Math.max(0, excess));
}

feed.addEventListener("scroll", () => {
  isFollowing = (latest()?.getBoundingClientRect().top ?? 0) < feed.getBoundingClientRect().bottom - NEAR_THE_FOOT || feed.scrollTop > -NEAR_THE_FOOT;
  if (isFollowing) newest.hidden = true;
});

document.addEventListener("confirmed", showLatest);
newest.addEventListener("click", () => settling(showLatest));

document.addEventListener("redrawn", () => {
  if (latest() === seen) return;
  seen = latest();
  seen?.classList.add("just-in");
  if (seen?.matches(".for-you") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  if (isFollowing) settling(showLatest);
  else newest.hidden = false;
});

// A line marks the first card that this browser has not shown. It is a style, since a redraw would remove a class.
const bookmark = `read ${location.pathname}`;
const lastRead = document.getElementById(localStorage.getItem(bookmark));
const firstUnread = lastRead?.previousElementSibling?.closest(".card");
if (firstUnread) {
  const mark = new CSSStyleSheet();
  mark.replaceSync(`#${CSS.escape(firstUnread.id)} { --unread: "New since you were here"; }`);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, mark];
}

function noteWhatWasRead() {
  if (isFollowing && !document.hidden && latest()) localStorage.setItem(bookmark, latest().id);
}

document.fonts.ready.then(() => {
  showLatest();
  if (firstUnread?.getBoundingClientRect().top < feed.getBoundingClientRect().top) firstUnread.scrollIntoView();
  setInterval(noteWhatWasRead, 1000);
});

const features = () => document.getElementById("features")?.value;
const featuresAtFirst = features();

function wouldInterrupt() {
  const inUse = document.querySelector("#answer .card, [data-is-open], #unfinished button, .scripted[aria-pressed=true]");
  return inUse || isSending() || document.getElementById("line").value;
}

// A feature's buttons, links and scripts lie outside the part that is redrawn.
function showNewFeatures() {
  if (features() !== featuresAtFirst && !wouldInterrupt()) location.reload();
}

setInterval(showNewFeatures, 1000);
