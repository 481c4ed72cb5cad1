// Sends the table's forms without leaving the page. Everything here also works as a plain form.
import { refresh } from "./live.js";
import { morph, parse } from "./morph.js";

const answer = document.getElementById("answer");
let queue = Promise.resolve();
let waiting = 0;
let unanswered = null;

function say(text) {
  const card = document.createElement("article");
  card.className = "card grave private refusal";
  card.textContent = text;
  answer.replaceChildren(card);
}

async function post(form, body) {
  // Sending the same thing again after a lost answer reuses its nonce, so it cannot roll twice.
  body.delete("nonce");
  const wish = body.toString();
  const nonce = unanswered?.wish === wish ? unanswered.nonce : crypto.getRandomValues(new Uint32Array(3)).join("");
  unanswered = { wish, nonce };
  body.set("nonce", nonce);
  let response;
  try {
    response = await fetch(form.action, { method: "POST", body, headers: { "x-fragment": "1" } });
  } catch {
    document.getElementById("connection").textContent = "No answer came. Press it again: it will not count twice.";
    return;
  }
  if (!response.ok) return say(await response.text());
  unanswered = null;
  const before = answer.querySelector("[id^=panel]")?.id;
  morph(answer, parse(await response.text()), true);
  if (!answer.querySelector(".refusal") && form.elements.line?.value === body.get("line")) form.reset();
  if (!before || before !== answer.querySelector("[id^=panel]")?.id) {
    if (!form.elements.line && answer.querySelector(".card")) answer.focus({ preventScroll: true });
    if (answer.getBoundingClientRect().top < 0) answer.closest(".hand")?.scrollIntoView();
    await refresh();
  }
}

function send(form, control) {
  const body = new URLSearchParams(new FormData(form));
  if (control) body.set("control", control);
  document.body.classList.toggle("busy", ++waiting > 0);
  // One at a time, so that quick taps arrive in the order they were made.
  queue = queue
    .then(() => post(form, body))
    .catch(() => say("The answer was cut short. Look at the latest card before trying again."))
    .then(() => document.body.classList.toggle("busy", --waiting > 0));
}

function fill(box, file) {
  const reader = new FileReader();
  reader.onload = () => (box.value = reader.result);
  // One byte more than a form may hold is enough for the server to refuse it.
  reader.readAsText(file.slice(0, 400001));
}

document.addEventListener("submit", (event) => {
  if (!("acts" in event.target.dataset)) return;
  event.preventDefault();
  send(event.target, event.submitter?.name === "control" ? event.submitter.value : "");
});

document.querySelector(".dismiss")?.addEventListener("click", (event) => {
  event.preventDefault();
  answer.replaceChildren();
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("#answer select, #answer [type=checkbox]")) send(target.form, target.name);
  if (target.dataset.fills && target.files[0]) fill(target.form.elements[target.dataset.fills], target.files[0]);
});
