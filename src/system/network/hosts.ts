import { VibeError } from '../../contracts/errors.ts'
import type { Env } from '../settings.ts'
import type { Address } from './relay.ts'

const WEB_PORTS = [80, 443]
export const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]']

export class FencedOff extends VibeError {
  constructor({ host, port }: Address) {
    super(
      'refused',
      `${host}:${port} is an internal address. Whoever runs this VibeBox can allow it, in VIBEBOX_ALLOW_HOSTS.`,
    )
  }
}

export const inUrl = (address: string): string => (address.includes(':') ? `[${address}]` : address)

function parse(rule: string): { name: string; ports: number[] } {
  const [, name, port] = /^(.*?)(?::(\d{1,5}))?$/s.exec(rule.toLowerCase())!
  return { name: name!, ports: port ? [Number(port)] : WEB_PORTS }
}

export function isAllowed(rules: string[], { host, port }: Address): boolean {
  const asked = host.toLowerCase()
  return rules
    .map(parse)
    .some(
      ({ name, ports }) =>
        ports.includes(port) && (name.startsWith('*.') ? asked.endsWith(name.slice(1)) : asked === name),
    )
}

/** One address that a rule names, or none for a pattern. */
export function addressesIn(rule: string): Address[] {
  const { name, ports } = parse(rule)
  return name.startsWith('*.') ? [] : [{ host: name, port: ports.at(-1)! }]
}

/** The rule that would allow just this address. */
export const ruleFor = ({ host, port }: Address): string => (WEB_PORTS.includes(port) ? host : `${host}:${port}`)

export const addressOf = ({ hostname, port, protocol }: URL): Address => ({
  host: hostname,
  port: Number(port) || (protocol === 'https:' ? 443 : 80),
})

/** Programs do not ask a proxy for `localhost`, so such rules become ports. */
export const loopbackPorts = (rules: string[]): number[] =>
  rules
    .filter((rule) => /:\d+$/.test(rule))
    .map(parse)
    .flatMap(({ name, ports }) => (LOOPBACK_NAMES.includes(name) ? ports : []))
    .filter((port) => port > 0 && port < 2 ** 16)

/** The proxy that the user's own variables name for an address. */
export function upstreamFor(env: Env, { host, port }: Address, isPlain: boolean): string | undefined {
  const variable = (name: string): string | undefined => env[name] || env[name.toUpperCase()]
  const exempt = (variable('no_proxy') ?? '').toLowerCase().split(/[\s,]+/)
  const covers = (entry: string): boolean =>
    entry === '*' || [`.${host}`, `.${host}:${port}`].some((name) => name.endsWith(`.${entry.replace(/^\*?\./, '')}`))
  const proxy = variable(isPlain ? 'http_proxy' : 'https_proxy') ?? variable('all_proxy')
  if (!proxy || LOOPBACK_NAMES.includes(host) || exempt.filter(Boolean).some(covers)) return undefined
  return proxy.includes('://') ? proxy : `http://${proxy}`
}
