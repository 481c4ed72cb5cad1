// The box grows with its text, keeps it through a reload, finishes names, and recalls earlier lines by the arrow keys.
const PAUSE_MS = 120;
const MOST_RECALLED = 50;
const LONGEST_COMPLETED = 200;

const line = document.getElementById("line");
const endings = document.getElementById("endings");
const memory = `lines ${location.pathname} ${line.form.elements.csrf.value}`;
const draft = `draft ${memory}`;
let sent = JSON.parse(sessionStorage.getItem(memory)) ?? [];
let stepsBack = 0;
let unsent = "";
let pause;

function keep() {
  line.style.height = "auto";
  line.style.height = `${line.scrollHeight + 2}px`;
  if (line.value) localStorage.setItem(draft, line.value);
  else localStorage.removeItem(draft);
}

function finish(text) {
  line.value = text;
  line.focus();
  endings.replaceChildren();
  suggest();
}

function ending({ line: text, label }) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: label, value: text });
  button.addEventListener("click", () => finish(text));
  return button;
}

async function suggest() {
  const asked = line.value;
  const found = await fetch(`complete?${new URLSearchParams({ line: asked })}`)
    .then((response) => (response.ok ? response.json() : []))
    .catch(() => []);
  if (line.value === asked) endings.replaceChildren(...found.map(ending));
}

function recall(steps) {
  if (!stepsBack) unsent = line.value;
  stepsBack = Math.max(0, Math.min(sent.length, stepsBack + steps));
  line.value = stepsBack ? sent.at(-stepsBack) : unsent;
}

line.addEventListener("input", () => {
  stepsBack = 0;
  keep();
  clearTimeout(pause);
  if (line.value.trim() && line.value.length < LONGEST_COMPLETED) pause = setTimeout(suggest, PAUSE_MS);
  else endings.replaceChildren();
});

line.addEventListener("keydown", (event) => {
  const first = endings.firstChild?.value;
  const isOneRow = stepsBack || line.scrollHeight < 2 * parseFloat(getComputedStyle(line).fontSize) + 20;
  // Between words Tab moves on as usual, so that the keyboard is never trapped here.
  if (event.key === "Tab" && !event.shiftKey && first && !line.value.endsWith(" ")) finish(first);
  else if (event.key === "Enter" && !event.shiftKey && !event.isComposing) line.form.requestSubmit();
  else if (event.key === "ArrowUp" && isOneRow) recall(1);
  else if (event.key === "ArrowDown" && isOneRow) recall(-1);
  else if (event.key === "Escape" && first) endings.replaceChildren();
  else return;
  event.preventDefault();
});

line.form.addEventListener("submit", () => {
  if (line.value.trim()) sent = [...sent.filter((each) => each !== line.value), line.value].slice(-MOST_RECALLED);
  sessionStorage.setItem(memory, JSON.stringify(sent));
  stepsBack = 0;
  clearTimeout(pause);
});

for (const name of ["submit", "reset"]) line.form.addEventListener(name, () => endings.replaceChildren());
// The box is emptied only after the event.
line.form.addEventListener("reset", () => setTimeout(keep));

line.value ||= localStorage.getItem(draft) ?? "";
keep();
