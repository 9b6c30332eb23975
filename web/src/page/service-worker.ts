/**
 * Serves one whole version of the page's own files from a cache. The wasm and the bundles are not among them:
 * the loader keeps those by their hashes.
 */

import { createLinker } from "../index.js";

/** Set by the build. `VERSION` is a hash of everything on the site. */
declare const VERSION: string;
declare const FILES: string[];

/** The part of a service worker's scope that is used here; its types cannot share a program with the DOM's. */
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  oninstall: (event: { waitUntil(work: Promise<unknown>): void }) => void;
  onactivate: (event: { waitUntil(work: Promise<unknown>): void }) => void;
  onfetch: (event: { request: Request; respondWith(response: Promise<Response>): void }) => void;
};

const { scope } = self.registration;
const PREFIX = `scopelink-page ${scope} `;
const cacheName = PREFIX + VERSION;
const urls = FILES.map((file) => new URL(file, scope).href);

self.oninstall = (event) => event.waitUntil(install());
self.onactivate = (event) => event.waitUntil(activate());
self.onfetch = (event) => {
  const url = event.request.url.replace(/(index\.html)?([?#].*)?$/, "");
  if (event.request.method !== "GET" || !urls.includes(url)) return;
  event.respondWith(caches.match(url, { cacheName }).then((cached) => cached ?? fetch(event.request)));
};

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll(urls.map((url) => new Request(url, { cache: "no-cache" })));
  // A working version gives way only to one whose linker has loaded, and so is cached.
  // On a first visit the page is loading it already.
  if (self.registration.active) (await createLinker({ assets: scope, worker: false })).dispose();
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== cacheName);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await self.clients.claim();
}
