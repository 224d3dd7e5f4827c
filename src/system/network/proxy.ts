import { RequestError, Server } from 'proxy-chain'
import type { Env } from '../settings.ts'
import { type Fence, hostFor } from './fence.ts'
import { FencedOff, inUrl, isAllowed, ruleFor, upstreamFor } from './hosts.ts'
import { LOOPBACK } from './relay.ts'

const MAX_REFUSED = 20
const MAX_NAME_CHARS = 260

export interface Proxy {
  port: number
  /** The variables that send programs to it. */
  env: Env
  close(): Promise<void>
}

/** A proxy to the named hosts alone, which adds others to `refused`. It goes through the user's own proxy, if any. */
export async function startProxy(hosts: string[], fence: Fence, refused: Set<string>): Promise<Proxy> {
  const server = new Server({
    host: LOOPBACK,
    port: 0,
    authRealm: 'VibeBox',
    async prepareRequestFunction({ request, hostname: host, port, isHttp }) {
      function refuse(why = ''): never {
        if (refused.size < MAX_REFUSED) refused.add(ruleFor({ host, port }).slice(0, MAX_NAME_CHARS) + why)
        throw new RequestError(`The sandbox does not allow ${host}${why}.`, 403)
      }
      if (!isAllowed(hosts, { host, port })) refuse()
      if (fence.isFenced) {
        const address = await hostFor(fence, { host, port }).catch((error) => {
          if (error instanceof FencedOff) refuse(' (an internal address)')
          throw new RequestError(`${host} was not found.`, 502)
        })
        // The library connects to what this names, and passes the Host header on as it came.
        const judged = `${inUrl(address)}:${port}`
        request.url = isHttp ? Object.assign(new URL(request.url!), { host: judged }).href : judged
      }
      return { upstreamProxyUrl: upstreamFor(fence.env, { host, port }, isHttp) }
    },
  })
  await server.listen()
  return { port: server.port, env: variablesFor(server.port), close: () => server.close(true) }
}

function variablesFor(port: number): Env {
  const url = `http://${LOOPBACK}:${port}`
  const usual = { http_proxy: url, https_proxy: url, no_proxy: `localhost,${LOOPBACK},::1` }
  const java = ['http', 'https'].map((scheme) => `-D${scheme}.proxyHost=${LOOPBACK} -D${scheme}.proxyPort=${port}`)
  return {
    ...usual,
    ...Object.fromEntries(Object.entries(usual).map(([name, value]) => [name.toUpperCase(), value])),
    // These do not heed the usual variables by themselves.
    NODE_USE_ENV_PROXY: '1',
    YARN_HTTP_PROXY: url,
    YARN_HTTPS_PROXY: url,
    JAVA_TOOL_OPTIONS: `${java.join(' ')} -Daether.connector.http.useSystemProperties=true`,
  }
}
