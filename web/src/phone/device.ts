import { signal } from '../ui/signal.ts'

/** An iPad calls itself a Mac. */
export const IS_IOS = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1
export const IS_INSTALLED = matchMedia('(display-mode: standalone)').matches

/** Chromium's offer to install the app. It comes once, and may come before the phone app has loaded. */
export const installOffer = signal<(Event & { prompt(): Promise<unknown> }) | undefined>(undefined)
addEventListener('beforeinstallprompt', (event) => installOffer.set(event as never))
addEventListener('appinstalled', () => installOffer.set(undefined))
