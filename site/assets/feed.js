// The feed follows the newest card, and loads older ones in place.
import { turnTo } from "./live.js";

document.addEventListener("click", (event) => {
  const older = event.target.closest("#older");
  if (older?.pathname !== location.pathname) return;
  event.preventDefault();
  turnTo(older.href);
});

// In a reversed column the foot is at 0.
document.addEventListener("confirmed", () => document.getElementById("feed")?.scrollTo(0, 0));

// Once the story has moved on, a confirmation shrinks to its title and its Undo.
document.addEventListener("redrawn", () => {
  const done = document.querySelector("#confirmation .card");
  const inTheFeed = done && document.getElementById(done.id.replace("done", "action"));
  if (inTheFeed?.previousElementSibling) done.classList.add("overtaken");
});
