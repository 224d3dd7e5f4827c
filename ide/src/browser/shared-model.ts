import type { SaveOptions } from '@theia/core/lib/browser'
import { type CancellationToken, Emitter, type ResourceVersion } from '@theia/core/lib/common'
import { IModelService } from '@theia/monaco-editor-core/esm/vs/editor/common/services/model'
import { createTextBufferFactory } from '@theia/monaco-editor-core/esm/vs/editor/common/model/textModel'
import { StandaloneServices } from '@theia/monaco-editor-core/esm/vs/editor/standalone/browser/standaloneServices'
import { MonacoEditorModel } from '@theia/monaco/lib/browser/monaco-editor-model'
import { merge } from './merge.ts'

export interface Unsaved {
  /** The file as it was when these edits were made to it. */
  base: string
  text: string
}

/** The file on disk has changed in lines that have unsaved edits. */
export interface Clash {
  keepMine(): void
  showBoth(): void
}

/** Older than any file, so that a save asks before it overwrites. */
const OUTDATED = { mtime: 0, etag: 'outdated' }
const NO_VERSION = -1
const withNewlines = (text: string): string => text.replace(/\r\n?/g, '\n')

/** A file that Coder or a command may change while it has unsaved edits. It takes those changes in. */
export class SharedModel extends MonacoEditorModel {
  readonly #clashes = new Emitter<Clash>()
  readonly onClash = this.#clashes.event
  #base = ''
  #saving = ''
  #clashesWith?: string

  get unsaved(): Unsaved | undefined {
    return this.dirty && !this.isDisposed() ? { base: this.#base, text: this.#text } : undefined
  }

  get hasClash(): boolean {
    return this.dirty && this.#clashesWith !== undefined
  }

  get #text(): string {
    return withNewlines(this.getText())
  }

  override async load(): Promise<MonacoEditorModel> {
    await super.load()
    if (this.model) this.#base = this.#text
    return this
  }

  restore({ base, text }: Unsaved): Promise<void> {
    const isOutdated = base !== this.#base
    this.#show(text)
    this.#rebase(base, isOutdated ? { ...this.resourceVersion, ...OUTDATED } : this.resourceVersion)
    return this.sync()
  }

  protected override async doSync(token: CancellationToken): Promise<void> {
    if (this.dirty) return this.#takeIn()
    const before = this.resourceVersion
    await super.doSync(token)
    if (this.dirty) return this.#takeIn()
    if (before !== this.resourceVersion) this.#rebase(this.#text, this.resourceVersion)
  }

  protected override async doSave(token: CancellationToken, encoding?: boolean, options?: SaveOptions): Promise<void> {
    if (this.dirty) await this.#takeIn()
    return super.doSave(token, encoding, options)
  }

  protected override async fireWillSaveModel(token: CancellationToken, options?: SaveOptions): Promise<void> {
    await super.fireWillSaveModel(token, options)
    this.#saving = this.#text
  }

  /** Theia counts what was typed during a save as saved. */
  protected override fireDidSaveModel(): void {
    super.fireDidSaveModel()
    this.#rebase(this.#saving, this.resourceVersion)
  }

  async #takeIn(): Promise<void> {
    if (!this.uri.startsWith('file:')) return
    const read = await this.resource.readContents({ encoding: this.getEncoding() }).catch(() => undefined)
    if (read === undefined || this.isDisposed()) return
    const [theirs, { version }] = [withNewlines(read), this.resource]
    const accept = (text: string): void => (this.#show(text), this.#rebase(theirs, version))
    const merged = (): ReturnType<typeof merge> => merge(this.#base, this.#text, theirs)
    const { text, isClean } = merged()
    if (isClean) return accept(text)
    if (this.#clashesWith === theirs) return
    this.#clashesWith = theirs
    const choose = (chosen: () => string) => (): void => void (this.#clashesWith === theirs && accept(chosen()))
    this.#clashes.fire({ keepMine: choose(() => this.#text), showBoth: choose(() => merged().text) })
  }

  /** As one edit that can be undone, and that leaves the cursor where it is. */
  #show(text: string): void {
    if (text === this.#text) return
    const buffer = createTextBufferFactory(text.replaceAll('\n', this.model.getEOL()))
    StandaloneServices.get(IModelService).updateModel(this.model, buffer)
  }

  #rebase(base: string, version: ResourceVersion | undefined): void {
    ;[this.#base, this.resourceVersion, this.#clashesWith] = [base, version, undefined]
    const isDirty = this.#text !== base
    this.bufferSavedVersionId = isDirty ? NO_VERSION : this.model.getAlternativeVersionId()
    this.setDirty(isDirty)
  }
}
