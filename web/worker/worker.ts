// The phone app's service worker. It keeps the app's own files, and never touches the API.
import type { PushMessage } from '../../src/contracts/hosting/phone.ts'

declare const self: ServiceWorkerGlobalScope
/** Put in by the build. The entry's name holds a hash of the whole app. */
declare const BUILD: { entry: string; files: string[] }

const PAGE = '/phone'
const CACHE = `vibebox ${BUILD.entry}`
/** On a line that neither works nor fails, the kept page opens after this long. */
const PATIENCE_MS = 3000

async function install(): Promise<void> {
  const page = await fetch(PAGE)
  // While nodes are updated one by one, the page may be of another version. The browser then tries again later.
  if (!(await page.clone().text()).includes(BUILD.entry)) throw new Error('The page is of another version.')
  const cache = await caches.open(CACHE)
  await cache.addAll(BUILD.files)
  await cache.put(PAGE, page)
  await self.skipWaiting()
}

async function activate(): Promise<void> {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name)
  await self.clients.claim()
  for (const client of await self.clients.matchAll()) client.postMessage({ entry: BUILD.entry })
}

/** The daemon's page whenever it answers, so that none is ever stale. A proxy answers 502 for a daemon that is away. */
async function openPage(request: Request): Promise<Response> {
  const fresh = fetch(request)
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS))
  const answer = await Promise.race([fresh.catch(() => undefined), late])
  return answer && answer.status < 500 ? answer : ((await caches.match(PAGE, { cacheName: CACHE })) ?? fresh)
}

async function openAsset(request: Request): Promise<Response> {
  const cache = await caches.open(CACHE)
  const kept = await cache.match(request, { ignoreVary: true })
  if (kept) return kept
  const fresh = await fetch(request)
  if (fresh.ok) await cache.put(request, fresh.clone()).catch(() => {})
  return fresh
}

/** It has no buttons: whatever is approved is first seen in the app. */
function show({ title, body, tag, path }: PushMessage): Promise<void> {
  const options = { body, tag, renotify: true, data: { path } }
  return self.registration.showNotification(title, {
    ...options,
    icon: '/icons/icon-192.png',
    badge: '/icons/badge-96.png',
  })
}

async function open(path: string): Promise<unknown> {
  const windows = await self.clients.matchAll({ type: 'window' })
  const app = windows.find(({ url }) => new URL(url).pathname.startsWith(PAGE))
  if (!app) return self.clients.openWindow(path)
  app.postMessage({ path })
  return app.focus()
}

self.addEventListener('install', (event) => event.waitUntil(install()))
self.addEventListener('activate', (event) => event.waitUntil(activate()))
self.addEventListener('push', (event) => event.waitUntil(show(event.data!.json())))
self.addEventListener('notificationclick', (event) => {
  event.notification.close()
  event.waitUntil(open(event.notification.data.path))
})
self.addEventListener('fetch', (event) => {
  const { request } = event
  const { origin, pathname } = new URL(request.url)
  if (request.method !== 'GET' || origin !== location.origin) return
  // These are not the app's pages, so the app cannot stand in for them.
  if (/^\/(theia|preview)\//.test(pathname)) return
  if (request.mode === 'navigate') event.respondWith(openPage(request))
  else if (pathname.startsWith('/assets/')) event.respondWith(openAsset(request))
})
