// The page's side of the service worker.
import { navigate } from 'wouter/use-browser-location'
import { toast } from '../ui/toasts.tsx'

/** Undefined where the browser has no service workers, as without HTTPS. */
export const worker: Promise<ServiceWorkerRegistration | undefined> = Promise.resolve(
  navigator.serviceWorker?.register('/worker.js', { scope: '/phone' }),
).catch(() => navigator.serviceWorker.getRegistration('/phone'))

/** The page is older than the worker, whose files it no longer finds. */
let isOutdated = false

function renew(): void {
  // What is typed is kept, so nothing is lost by this.
  if (document.hidden) location.reload()
  else toast('VibeBox has been updated.', { label: 'Load it', run: () => location.reload() })
}

navigator.serviceWorker?.addEventListener('message', ({ data }: MessageEvent<{ path?: string; entry?: string }>) => {
  if (data.path) return navigate(data.path)
  isOutdated = !document.querySelector(`script[src="${data.entry}"]`)
  if (isOutdated) renew()
})

// An installed app can stay open for weeks, and a browser looks for a new worker only when a page loads.
export const lookForUpdate = (): void => void worker.then((found) => found?.update()).catch(() => {})

document.addEventListener('visibilitychange', () => (isOutdated ? renew() : document.hidden || lookForUpdate()))
