// On the founding page, Enter writes what is typed, and the boxes are emptied for the next.
import { turnTo } from "./live.js";

// Without a step in its address, the page would move on as soon as something is written.
turnTo(`founding?step=${document.getElementById("founding").dataset.step}`);

let inUse = null;

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".jotting input")) return;
  event.preventDefault();
  const boxes = [...event.target.closest(".jotting").querySelectorAll("input, textarea, button")];
  const next = boxes[boxes.indexOf(event.target) + 1];
  if (next.matches("button")) next.click();
  else next.focus();
});

document.addEventListener("click", (event) => {
  const jotting = event.target.closest(".jotting button")?.closest(".jotting");
  if (jotting) inUse = jotting;
  else if (event.target.closest("[form=acts][name=control]")) inUse = null;
});

document.addEventListener("confirmed", () => {
  if (!inUse) return;
  if (inUse.querySelector("input")) for (const box of inUse.querySelectorAll("input, textarea")) box.value = "";
  const next = inUse.nextElementSibling?.matches(".jotting") ? inUse.nextElementSibling : inUse;
  next.querySelector("input")?.focus();
  inUse = null;
});
