// Sends the table's forms without leaving the page. Everything here also works as a plain form.
import { keepHistory, shutDrawer, whenClosing } from "./drawers.js";
import "./finder.js";
import { refresh } from "./live.js";
import { morph, parse } from "./morph.js";
import { attempt, isSending, lastPress, send } from "./send.js";
import { settling } from "./settle.js";

const CONFIRMED_FOR_MS = 8000;

const answer = document.getElementById("answer");
const confirmation = document.getElementById("confirmation");
const unfinished = document.getElementById("unfinished");
const status = document.getElementById("sending");
const dialog = answer.closest("dialog");
const writtenIn = new WeakSet();
let fading;

function panel() {
  return answer.querySelector("[id^=panel]");
}

function failure(text) {
  const card = Object.assign(document.createElement("article"), { className: "card grave private refusal" });
  card.textContent = text;
  const reply = parse('<div id="answer"></div><div id="confirmation"></div>');
  reply.firstChild.append(card);
  return reply;
}

// What someone was writing is never thrown away to make room for another answer.
function setAside(card) {
  const title = card.querySelector("h2")?.textContent ?? "your form";
  const back = Object.assign(document.createElement("button"), { type: "button", textContent: `Back to “${title}”` });
  back.addEventListener("click", () => {
    back.remove();
    if (writtenIn.has(panel())) setAside(panel());
    settling(() => {
      answer.replaceChildren(card);
      if (dialog && !dialog.open) open();
    });
    keepHistory();
  });
  card.remove();
  unfinished.append(back);
}

// Nothing outside a modal dialog can be read out or pressed, so the status line goes in with it.
function open() {
  dialog.prepend(status);
  dialog.showModal();
}

function close() {
  dialog.close();
  dialog.before(status);
}

// The Undo of an earlier action stays until there is a later one.
function confirm(fresh) {
  if (!fresh.querySelector(".card")) return;
  morph(confirmation, fresh);
  document.dispatchEvent(new Event("confirmed"));
  // On the game screen it would take room from the story.
  clearTimeout(fading);
  if (!dialog) fading = setTimeout(() => settling(() => confirmation.replaceChildren()), CONFIRMED_FOR_MS);
}

// A request is decided, or an action is reverted, while its confirmation is still on the page.
async function keepConfirmationCurrent() {
  const card = confirmation.querySelector(dialog ? ".card" : ".card:not(.in-the-feed)");
  if (!/^done-?\d/.test(card?.id)) return;
  const { id } = card;
  const response = await fetch(`confirmation?of=${id.replace("done", "")}`).catch(() => null);
  const fresh = response?.ok && parse(await response.text());
  if (fresh?.getElementById(id) && confirmation.querySelector(".card")?.id === id) settling(() => morph(confirmation, fresh));
}

function present(reply, { isFromPanel, isTyped }) {
  const [before, fresh] = [panel(), reply.getElementById("answer")];
  // Several things that wait are answered one after another.
  if (fresh.querySelector(".card") || !document.querySelector("#inbox[data-is-open] .card ~ .card")) shutDrawer();
  confirm(reply.getElementById("confirmation"));
  if (!isFromPanel && writtenIn.has(before)) {
    if (!fresh.querySelector(".card")) return;
    setAside(before);
  }
  // While later presses are on their way, the reader's own ticks are newer than the server's.
  morph(answer, fresh, !isSending());
  const hasCard = Boolean(answer.querySelector(".card"));
  if (dialog && hasCard && !dialog.open) open();
  if (dialog && !hasCard) close();
  if (before && before === panel()) return;
  if (hasCard && !isTyped) answer.focus({ preventScroll: true });
  answer.scrollTo(0, 0);
}

// An open card is asked for again whenever the game moves on, unless a press of the reader's overtakes the asking.
async function keepCurrent() {
  const [card, press] = [answer.querySelector("[data-again]"), lastPress()];
  if (!card || isSending()) return;
  const form = answer.closest("form");
  const body = new URLSearchParams({ csrf: form.elements.csrf.value, control: card.dataset.again, unasked: "1" });
  const reply = await attempt({ url: form.action, body }).catch(() => null);
  const fresh = reply?.ok && parse(reply.text).getElementById("answer");
  const isStillWanted = card.isConnected && press === lastPress();
  if (!fresh || !isStillWanted) return;
  if (fresh.querySelector("[data-again]")) settling(() => morph(answer, fresh, true));
  // What it showed is no more, as a draft that has been finalised. A form stays, since someone may be writing in it.
  else if (fresh.querySelector(".refusal") && !panel()) settling(dismiss);
}

function submit(form, control, submitter) {
  const body = new URLSearchParams(new FormData(form, submitter));
  const { line } = form.elements;
  const isFromPanel = form.contains(answer) && control.startsWith("panel");
  if (line && !line.value.trim()) return;
  if (control) body.set("control", control);
  // A box as the server filled it is not something that the person wrote.
  for (const box of form.querySelectorAll("[name^='text.']")) {
    if (box.value === box.defaultValue) body.delete(box.name);
  }
  send(form.action, body, (reply) => {
    const fresh = reply && (reply.ok ? parse(reply.text) : failure(reply.text));
    if (fresh?.getElementById("onward")) return location.assign(fresh.getElementById("onward").getAttribute("href"));
    // After a refusal the line stays, to be mended.
    if (line?.value === body.get("line") && !fresh?.querySelector(".refusal")) form.reset();
    const before = panel();
    if (fresh) settling(() => present(fresh, { isFromPanel, isTyped: Boolean(line) }));
    keepHistory();
    if (!before || before !== panel() || !isFromPanel) refresh();
  });
}

// The server decodes the file, since a browser would read every one as UTF-8.
async function fill(picker) {
  const { form, dataset, files } = picker;
  const body = new FormData();
  body.set("csrf", form.elements.csrf.value);
  // Anything over the limit is refused, so the rest of a huge file need not be sent.
  body.set("file", files[0].slice(0, 300000));
  const reply = await attempt({ url: new URL("text", form.action), body }).catch(() => null);
  picker.value = "";
  status.textContent = reply?.ok ? "" : (reply?.text ?? "The file could not be sent. Choose it again.");
  if (!reply?.ok) return;
  form.elements[dataset.fills].value = reply.text;
  submit(form, dataset.reads);
}

function dismiss() {
  if (writtenIn.has(panel())) setAside(panel());
  if (dialog) close();
  answer.replaceChildren();
}

document.addEventListener("submit", (event) => {
  if (!("acts" in event.target.dataset)) return;
  event.preventDefault();
  const { target, submitter } = event;
  submit(target, submitter?.name === "control" ? submitter.value : "", submitter);
});

document.addEventListener("keydown", ({ target, key }) => {
  if (key === "Enter" && target.matches("input.note")) target.previousElementSibling.click();
});

document.addEventListener("redrawn", keepCurrent);
document.addEventListener("redrawn", keepConfirmationCurrent);

document.addEventListener("contextmenu", (event) => {
  const history = event.target.closest("[data-history]")?.dataset.history;
  if (!history) return;
  event.preventDefault();
  location.assign(history);
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("#answer select, #answer [type=checkbox]")) submit(target.form, target.name);
  if (target.dataset.fills && target.files[0]) fill(target);
});

answer.addEventListener("input", ({ target }) => {
  if (target.matches("[name^='text.'], [data-fills]")) writtenIn.add(panel());
});

whenClosing(dismiss);
dialog?.addEventListener("cancel", () => settling(dismiss));
