import { codicon, type Message, ReactWidget, type StatefulWidget } from '@theia/core/lib/browser'
import { inject, injectable } from '@theia/core/shared/inversify'
import { FileService } from '@theia/filesystem/lib/browser/file-service'
import type { ReactNode } from 'react'
import type { Previews } from '../../../src/contracts/hosting/ide-frame.ts'
import { ROOT } from './files.ts'
import { host } from './host.ts'

export const PREVIEW = 'vibebox-preview'
const POLL_MS = { awaited: 500, otherwise: 3000 }
/** Its origin is never this page's: the gateway gives it another, or none. It cannot steer this tab. */
const SANDBOX = 'allow-scripts allow-same-origin allow-forms allow-modals'

interface Shown {
  /** With none, the files until a server turns up. */
  source?: number | 'files'
  path: string
}

/** A server that listens in the workspace, or its files as static pages. */
@injectable()
export class PreviewWidget extends ReactWidget implements StatefulWidget {
  #shown: Shown = { path: '' }
  #previews?: Previews
  #problem?: string
  #isAwaited = false
  #onServing?: () => unknown
  #loads = 0
  #timer?: number

  constructor(@inject(FileService) files: FileService) {
    super()
    this.id = PREVIEW
    this.node.tabIndex = -1
    this.scrollOptions = undefined
    Object.assign(this.title, { label: 'Preview', iconClass: codicon('browser'), closable: true })
    this.toDispose.push(
      files.onDidFilesChange(({ changes }) => {
        if (this.#source === 'files' && changes.some(({ resource }) => ROOT.isEqualOrParent(resource))) this.#show({})
      }),
    )
  }

  storeState = (): Shown => this.#shown
  restoreState = (shown: Shown): void => this.#show(shown)
  showFile = (path: string): void =>
    this.#show({ source: 'files', path: path.split('/').map(encodeURIComponent).join('/') })

  awaitServer(): void {
    this.#isAwaited = true
    this.#show({ source: undefined, path: '' })
    this.look()
  }

  onceServing(call: () => unknown): void {
    this.#onServing = call
  }

  /** Asks what is there, and goes on asking while it is in sight. */
  look(): void {
    void host
      .previews()
      .then(
        (previews) => ([this.#previews, this.#problem] = [previews, undefined]),
        ({ message }) => ([this.#previews, this.#problem] = [undefined, message]),
      )
      .then(() => {
        const ports = this.#previews?.servers.map(({ port }) => port) ?? []
        if (ports.length > 0) {
          const { source } = this.#shown
          if (source !== 'files' && !ports.includes(source!)) this.#shown = { ...this.#shown, source: ports[0] }
          this.#onServing?.()
          ;[this.#isAwaited, this.#onServing] = [false, undefined]
        }
        this.update()
        clearTimeout(this.#timer)
        const pause = POLL_MS[this.#isAwaited ? 'awaited' : 'otherwise']
        if (this.#previews) this.#timer = window.setTimeout(() => this.isVisible && this.look(), pause)
      })
  }

  protected override onAfterAttach(message: Message): void {
    super.onAfterAttach(message)
    this.look()
  }

  protected override onAfterShow(message: Message): void {
    super.onAfterShow(message)
    this.look()
  }

  protected override onActivateRequest(): void {
    this.node.focus()
  }

  get #source(): Shown['source'] {
    return this.#shown.source ?? (this.#isAwaited ? undefined : 'files')
  }

  get #excuse(): string {
    if (!this.#previews) return 'One moment…'
    return this.#isAwaited
      ? 'Waiting for the server. Its terminal shows how that is going.'
      : 'No server is running. Start it again, and it shows here.'
  }

  #show(change: Partial<Shown>): void {
    this.#shown = { ...this.#shown, ...change }
    this.#loads++
    this.update()
  }

  protected render(): ReactNode {
    const { files, servers = [] } = this.#previews ?? {}
    const [source, { path }] = [this.#source, this.#shown]
    const base = source === 'files' ? files : servers.find(({ port }) => port === source)?.url
    const url = base && base + path
    const choose = (value: string): void => this.#show({ source: Number(value) || 'files', path: '' })
    return (
      <>
        <div className="bar">
          <button aria-label="Reload" className={codicon('refresh', true)} onClick={() => this.#show({})} />
          <select aria-label="Source" value={base ? source : ''} onChange={({ target }) => choose(target.value)}>
            <option value="" hidden />
            <option value="files">Files</option>
            {servers.map(({ port }) => (
              <option key={port} value={port}>{`Port ${port}`}</option>
            ))}
          </select>
          <input
            key={path}
            aria-label="Path"
            className="theia-input"
            defaultValue={`/${path}`}
            onKeyDown={({ key, currentTarget }) =>
              key === 'Enter' && this.#show({ path: currentTarget.value.replace(/^\/+/, '') })
            }
          />
          <a
            aria-label="Open in a tab"
            className={codicon('link-external', true)}
            href={url}
            target="_blank"
            rel="noreferrer"
          />
        </div>
        {url ? (
          <iframe key={this.#loads} title="Preview" src={url} sandbox={SANDBOX} />
        ) : (
          <p role="status">{this.#problem ?? this.#excuse}</p>
        )}
      </>
    )
  }
}
