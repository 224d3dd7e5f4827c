import { ExternalUriService } from '@theia/core/lib/browser/external-uri-service'
import { URI } from '@theia/core/lib/common'
import { injectable } from '@theia/core/shared/inversify'
import { host } from './host.ts'

/** A link to `localhost`, such as a dev server prints, leads to that port's preview. */
@injectable()
export class LocalLinks extends ExternalUriService {
  override async resolve(uri: URI): Promise<URI> {
    const local = this.parseLocalhost(uri)
    const server = local && (await host.previews()).servers.find(({ port }) => port === local.port)
    if (!server) return uri
    const base = new URI(new URL(server.url, location.href).href)
    return base
      .withPath(base.path.toString() + uri.path.toString().slice(1))
      .withQuery(uri.query)
      .withFragment(uri.fragment)
  }
}
