// Shared by `vibebox pair` and the page's dialog.

/** A pairing link that starts in the phone app. */
export const forPhone = (link: string): string => Object.assign(new URL(link), { pathname: '/phone' }).href

/** Why a phone will not get all of the app at this address, if so. */
export function shortcomingOf(link: string): string | undefined {
  const { protocol, hostname } = new URL(link)
  if (['127.0.0.1', 'localhost', '[::1]'].includes(hostname))
    return 'A phone cannot reach this address. Give VibeBox one that it can, with "vibebox address".'
  if (protocol !== 'https:')
    return 'This address has no HTTPS, so others on the network can read along, and the app cannot be installed, open offline or notify.'
}

/** For a box that is not hosted. */
export const FIRST_STEPS = [
  ['Give this computer an HTTPS address, for instance with Tailscale', 'tailscale serve --bg PORT'],
  ['Start VibeBox again under that address', 'vibebox address https://NAME.TAILNET.ts.net && vibebox stop && vibebox'],
  ['Pair', 'vibebox pair'],
] as const
