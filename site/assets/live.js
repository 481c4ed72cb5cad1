// Keeps the page current by server-sent events, and by asking again whenever the stream falls silent.
import { morph, parse } from "./morph.js";
import { settling } from "./settle.js";

const FIRST_WORD_MS = 2000;
const SILENCE_MS = 25000;
const POLL_MS = 2000;

const live = document.getElementById("live");
const connection = document.getElementById("connection");
let stream;
let trustedUntil = 0;
let barred = false;

function show(fresh, stamp) {
  if (stamp !== live.dataset.stamp) settling(() => morph(live, fresh));
  live.dataset.stamp = stamp;
}

function heard() {
  trustedUntil = Date.now() + SILENCE_MS;
  connection.textContent = "";
}

function bar(why) {
  barred = true;
  stream?.close();
  connection.textContent = why;
}

function listen() {
  stream?.close();
  // A browser allows a site only six connections, so a hidden tab gives its own back.
  if (document.hidden || barred) return;
  trustedUntil = Date.now() + FIRST_WORD_MS;
  stream = new EventSource(`${live.dataset.stream}&stamp=${live.dataset.stamp}`);
  stream.addEventListener("alive", heard);
  stream.addEventListener("page", (event) => show(parse(event.data), event.lastEventId));
  stream.addEventListener("barred", (event) => bar(event.data));
  // Its own retry would give the server a stamp that is out of date.
  stream.addEventListener("error", () => {
    stream.close();
    trustedUntil = 0;
  });
}

export async function refresh() {
  const before = live.dataset.stamp;
  try {
    const response = await fetch(location.pathname + location.search, { headers: { "x-fragment": "1" }, signal: AbortSignal.timeout(10000) });
    if ([403, 404].includes(response.status)) return bar(await response.text());
    const fresh = parse(await response.text()).getElementById("live");
    if (live.dataset.stamp === before) show(fresh, fresh.dataset.stamp);
    connection.textContent = "";
    if (stream?.readyState === EventSource.CLOSED) listen();
  } catch {
    connection.textContent = "The connection is lost, so this may be out of date. Trying again…";
  }
}

// Some proxies and tunnels hold a stream back without ever failing it.
async function watch() {
  if (!document.hidden && !barred && Date.now() > trustedUntil) await refresh();
  setTimeout(watch, POLL_MS);
}

if (live.dataset.stream) {
  document.addEventListener("visibilitychange", listen);
  listen();
  watch();
}
