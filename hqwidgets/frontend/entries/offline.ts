/** The site's service worker, so that a later visit needs no network. site/build.py puts `files` before it. */
import { cacheNames, clientsClaim } from "workbox-core";
import { matchPrecache, precacheAndRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { CacheFirst } from "workbox-strategies";

declare const self: {
  files: { ahead: Parameters<typeof precacheAndRoute>[0]; onUse: Record<string, string> };
  skipWaiting(): void;
};
const { ahead, onUse } = self.files;
const PATIENCE_MS = 3_000;

/** An address within this site's own folder. Any other stays whole, and so is none of its files. */
const nameOf = (address: string) =>
  address.replace(/[?#].*/, "").replace(new URL(".", location.href).href, "");

const checked = {
  requestWillFetch: async ({ request: { url } }: { request: Request }) =>
    new Request(url, { integrity: onUse[nameOf(url)], cache: "reload" }),
};

async function forgetEarlierBuilds() {
  const cache = await caches.open(cacheNames.runtime);
  for (const request of await cache.keys())
    if (!Object.keys(onUse).some((name) => request.url.endsWith(`/${name}`))) cache.delete(request);
}

/** The host's page if it answers, since a newer build has taken away the packs that a kept page would ask for. */
async function newestPage({ request }: { request: Request }) {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const page = await fetch(request.url, { cache: "no-cache", signal }).catch(() => null);
  return page?.ok && !page.redirected ? page : ((await matchPrecache("index.html")) ?? Response.error());
}

self.skipWaiting();
clientsClaim();
registerRoute(({ url }) => ["", "index.html"].includes(nameOf(url.href)), newestPage);
precacheAndRoute(ahead);
registerRoute(({ url }) => nameOf(url.href) in onUse, new CacheFirst({ plugins: [checked] }));
addEventListener("activate", forgetEarlierBuilds);
