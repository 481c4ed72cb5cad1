// Sends each press once. A press keeps its nonce however often it is tried, so the server counts it once.
import { SETTLE_MS } from "./settle.js";

const SLOW_MS = 1500;
const ATTEMPT_MS = 6000;
const PAUSE_MS = 1000;
const GIVE_UP_MS = 25000;

const status = document.getElementById("sending");
const waiting = [];
let latest = null;

export async function attempt({ url, body }) {
  const headers = { "x-fragment": "1" };
  const response = await fetch(url, { method: "POST", body, headers, signal: AbortSignal.timeout(ATTEMPT_MS) });
  // These come from a proxy or a tunnel, which cannot say whether the press arrived.
  if (response.status > 500) throw new Error(response.statusText);
  return { ok: response.ok, text: await response.text() };
}

async function insist(press) {
  const slow = setTimeout(() => (status.textContent = "No answer yet. Still trying, and it will count once."), SLOW_MS);
  let reply = null;
  for (const deadline = Date.now() + GIVE_UP_MS; !reply && Date.now() < deadline; ) {
    reply = await attempt(press).catch(() => new Promise((resume) => setTimeout(resume, PAUSE_MS)));
  }
  clearTimeout(slow);
  status.replaceChildren();
  return reply;
}

function offerRetry(press) {
  const again = Object.assign(document.createElement("button"), { type: "button", textContent: "Try it again" });
  again.addEventListener("click", () => {
    status.replaceChildren();
    enqueue(press);
  });
  status.replaceChildren("No answer came, so that may or may not have counted. ", again);
}

// One at a time, so that quick taps arrive in the order they were made.
async function drain() {
  document.body.classList.add("busy");
  while (waiting.length) {
    const [press] = waiting;
    const reply = await insist(press);
    press.endedAt = Date.now();
    // Later presses were made in the belief that this one had counted.
    waiting.splice(0, reply ? 1 : waiting.length);
    if (!reply) offerRetry(press);
    press.answered(reply);
  }
  document.body.classList.remove("busy");
}

function enqueue(press) {
  latest = press;
  if (waiting.push(press) === 1) drain();
}

export function lastPress() {
  return latest;
}

export function isSending() {
  return waiting.length > 0;
}

// `answered` gets {ok, text}, or nothing if no answer ever came.
export function send(url, body, answered) {
  body.delete("nonce");
  const wish = body.toString();
  const isRepeated = latest?.wish === wish && (waiting.includes(latest) || Date.now() - latest.endedAt < SETTLE_MS);
  if (isRepeated) return;
  body.set("nonce", crypto.getRandomValues(new Uint32Array(3)).join("-"));
  enqueue({ url, body, wish, answered });
}
