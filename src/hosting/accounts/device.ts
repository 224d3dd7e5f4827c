export interface Device {
  address: string
  /** Its `User-Agent`. */
  agent: string
}

export const deviceOf = ({ ip, headers }: { ip: string; headers: { 'user-agent'?: string } }): Device => ({
  address: ip.slice(0, 64),
  agent: (headers['user-agent'] ?? '').slice(0, 300),
})

// The first match counts: most browsers also name those that they come from.
const BROWSERS = {
  'The desktop app': /Electron\//,
  Edge: /Edg(A|iOS)?\//,
  Firefox: /(Firefox|FxiOS)\//,
  Chrome: /(Chrome|CriOS)\//,
  Safari: /Safari\/|Mobile\//,
}
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Windows: /Windows/,
  macOS: /Macintosh/,
  ChromeOS: /CrOS/,
  Linux: /Linux/,
}

/** Such as "Safari on iPhone". */
export function describeDevice(agent: string): string {
  const [browser, system] = [BROWSERS, SYSTEMS].map(
    (signs) => Object.entries(signs).find(([, sign]) => sign.test(agent))?.[0],
  )
  return `${browser ?? 'A program'}${system ? ` on ${system}` : ''}`
}
