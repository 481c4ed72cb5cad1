// A service worker, so that the app on a home screen says why it cannot open. It keeps no page, as pages hold secrets.
const PAGE = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="refresh" content="5"><title>Offline</title>
<body style="margin: 30vh 2rem; background: #1c1713; color: #ece4d2; font: 1.2rem Georgia, serif; text-align: center">
<main><h1>The table is out of reach</h1>
<p>You are offline, or the Storyteller’s laptop is. This page tries again by itself.</p></main>`;

self.addEventListener("fetch", (event) => {
  if (event.request.mode !== "navigate" || event.request.method !== "GET") return;
  const offline = () => new Response(PAGE, { status: 503, headers: { "content-type": "text/html; charset=utf-8" } });
  event.respondWith(fetch(event.request).catch(offline));
});
