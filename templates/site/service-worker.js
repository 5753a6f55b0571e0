// Keeps the offline page and its files, and nothing else. The network is always asked first.

const { cacheName, page, files } = {{ kept|safe }};

async function keep() {
  const cache = await caches.open(cacheName);
  await cache.addAll([page, ...files]);
  await self.skipWaiting();
}

async function forgetOlder() {
  for (const name of await caches.keys()) {
    if (name.startsWith("sleep-offline-") && name !== cacheName) await caches.delete(name);
  }
  await self.clients.claim();
}

async function fetchOr(request, path) {
  try {
    return await fetch(request);
  } catch {
    return (await caches.match(path, { cacheName, ignoreVary: true })) ?? Response.error();
  }
}

self.addEventListener("install", (event) => event.waitUntil(keep()));
self.addEventListener("activate", (event) => event.waitUntil(forgetOlder()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(fetchOr(request, page));
  else if (files.includes(pathname)) event.respondWith(fetchOr(request, pathname));
});
