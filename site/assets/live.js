// Keeps the page current by server-sent events, and by asking again whenever the stream falls silent.
import { morph, parse } from "./morph.js";
import { settling } from "./settle.js";

const FIRST_WORD_MS = 2000;
const SILENCE_MS = 25000;
const POLL_MS = 2000;
const HELD_BACK_MS = 8000;
const TRY_AGAIN_MS = 300000;

const live = document.getElementById("live");
const connection = document.getElementById("connection");
const campaign = document.querySelector(".masthead .campaign");
const signposts = document.querySelector(".masthead [aria-label=Yours]");
let stream;
let givingUp;
let heldBackUntil = 0;
let trustedUntil = 0;
let barred = false;

function show(fresh, stamp) {
  if (stamp === live.dataset.stamp) return;
  const before = heading();
  settling(() => morph(live, fresh));
  live.dataset.stamp = stamp;
  retitle(before, heading());
  live.dispatchEvent(new Event("redrawn", { bubbles: true }));
}

function heading() {
  return live.querySelector("h1")?.textContent.trim();
}

// A strike must reach the title and the masthead, which lie outside the part that is redrawn.
function retitle(before, now) {
  if (before && before !== now) document.title = document.title.split(before).join(now ?? "");
}

function rename(name) {
  retitle(campaign.textContent, name);
  campaign.textContent = name;
}

function heard(event) {
  clearTimeout(givingUp);
  if (event.data) rename(event.data);
  trustedUntil = Date.now() + SILENCE_MS;
  connection.textContent = "";
}

function bar(why) {
  barred = true;
  stream?.close();
  connection.textContent = why;
  // The page may be gone because its words were struck.
  live.replaceChildren();
  document.querySelector(".sitting")?.remove();
  document.title = campaign.textContent;
}

function listen() {
  stream?.close();
  // A browser allows a site only six connections, so a hidden tab gives its own back.
  clearTimeout(givingUp);
  if (document.hidden || barred || Date.now() < heldBackUntil) return;
  // A quick tunnel holds a stream back for ever, and it would use up one of that tunnel's 200 requests.
  givingUp = setTimeout(() => {
    if (stream.readyState !== EventSource.CLOSED) heldBackUntil = Date.now() + TRY_AGAIN_MS;
    stream.close();
  }, HELD_BACK_MS);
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
    if (!response.headers.has("x-kodranni")) return lost();
    if ([403, 404].includes(response.status)) return bar(await response.text());
    const page = parse(await response.text());
    const fresh = page.getElementById("live");
    rename(page.querySelector(".masthead .campaign").textContent);
    if (signposts) morph(signposts, page.querySelector(".masthead nav"));
    if (live.dataset.stamp === before) show(fresh, fresh.dataset.stamp);
    connection.textContent = "";
    if (stream?.readyState === EventSource.CLOSED) listen();
  } catch {
    lost();
  }
}

function lost() {
  trustedUntil = 0;
  const cause = navigator.onLine ? "The connection is lost" : "You are offline";
  connection.textContent = `${cause}, so this may be out of date. Trying again…`;
}

// Shows another address of the same page, such as a longer feed, without leaving it.
export async function turnTo(address) {
  history.replaceState(history.state, "", address);
  const query = new URLSearchParams(location.search);
  query.set("page", new URL(live.dataset.stream, location).searchParams.get("page"));
  live.dataset.stream = `${live.dataset.stream.split("?")[0]}?${query}`;
  stream?.close();
  await refresh();
}

// Some proxies and tunnels hold a stream back without ever failing it.
async function watch() {
  if (!document.hidden && !barred && Date.now() > trustedUntil) await refresh();
  setTimeout(watch, POLL_MS);
}

if (live.dataset.stream) {
  document.addEventListener("visibilitychange", listen);
  addEventListener("offline", lost);
  listen();
  watch();
}

// A browser has service workers only on HTTPS and on localhost.
navigator.serviceWorker?.register(`${location.pathname.match(/^\/c\/[^/]+\//)}offline.js`).catch(() => {});
