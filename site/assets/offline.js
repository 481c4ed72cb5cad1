// A service worker, so that a link says why it cannot open. It keeps no page, as pages hold secrets.
// The server puts ARCHIVE, the published archive's address, in front of this.

function pageFor(url) {
  const path = new URL(url).pathname.slice(new URL(registration.scope).pathname.length);
  const there = ARCHIVE && new URL(ARCHIVE + (path.endsWith(".html") && path !== "table.html" ? path : "index.html")).href;
  return `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="refresh" content="5"><title>Offline</title>
<body style="margin: 30vh 2rem; background: #1c1713; color: #ece4d2; font: 1.2rem Georgia, serif; text-align: center">
<main><h1>The table is out of reach</h1>
<p>The Storyteller’s laptop is off, or you are offline. This page tries again by itself.</p>
${there ? `<p><a href="${there}" rel="noreferrer" style="color: #e0b060">Read the archive meanwhile</a></p>` : ""}</main>`;
}

async function answer(request) {
  const response = await fetch(request).catch(() => null);
  // While the host is off, a tunnel answers with an error page of its own.
  if (response && (response.status < 500 || response.headers.has("x-kodranni"))) return response;
  return new Response(pageFor(request.url), { status: 503, headers: { "content-type": "text/html; charset=utf-8" } });
}

self.addEventListener("install", () => skipWaiting());

self.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate" && event.request.method === "GET") event.respondWith(answer(event.request));
});
