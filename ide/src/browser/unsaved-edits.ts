import type { FrontendApplicationContribution } from '@theia/core/lib/browser'
import { MessageService, UntitledResourceResolver, URI } from '@theia/core/lib/common'
import { inject, injectable } from '@theia/core/shared/inversify'
import { EditorManager } from '@theia/editor/lib/browser'
import { MonacoTextModelService } from '@theia/monaco/lib/browser/monaco-text-model-service'
import { Kept } from './kept.ts'
import { type Clash, SharedModel, type Unsaved } from './shared-model.ts'

const PREFIX = 'unsaved:'
const nameOf = ({ uri }: { uri: string }): string => new URI(uri).path.base

/** Keeps each unsaved edit on the server as it is made, and brings it back in the next page. */
@injectable()
export class UnsavedEdits implements FrontendApplicationContribution {
  constructor(
    @inject(Kept) private readonly kept: Kept,
    @inject(MonacoTextModelService) private readonly models: MonacoTextModelService,
    @inject(EditorManager) private readonly editors: EditorManager,
    @inject(MessageService) private readonly messages: MessageService,
    @inject(UntitledResourceResolver) private readonly untitled: UntitledResourceResolver,
  ) {}

  initialize(): void {
    this.models.onDidCreate((model) => {
      if (!(model instanceof SharedModel)) return
      const keep = (): void => this.kept.setLater(PREFIX + model.uri, () => model.unsaved)
      // A clean editor says nothing, since the edits that are kept may be another tab's.
      model.onDidChangeContent(() => model.dirty && keep())
      model.onDispose(() => model.dirty && keep())
      model.onDirtyChanged(keep)
      model.onClash((clash) => this.#settle(model, clash))
    })
  }

  async onDidInitializeLayout(): Promise<void> {
    for (const key of (await this.kept.keys()).filter((each) => each.startsWith(PREFIX))) {
      const unsaved = (await this.kept.getData<Unsaved>(key))!
      const uri = new URI(key.slice(PREFIX.length))
      await this.#restore(uri, unsaved).catch(async () => {
        const { uri: standIn } = await this.untitled.createUntitledResource('', uri.path.ext)
        await this.#restore(standIn, { ...unsaved, base: '' })
        await this.kept.setData(key, undefined)
        void this.messages.warn(`${uri.path.base} is gone. Your unsaved edits to it are in ${standIn.path.base}.`)
      })
    }
  }

  /** Gives the names of those that are still unsaved. A file that has no name yet is left as it is. */
  async saveAll(): Promise<string[]> {
    const unsaved = this.models.models.filter(({ dirty, uri }) => dirty && uri.startsWith('file:'))
    for (const model of unsaved as SharedModel[]) {
      await model.sync()
      // Its question would take the keyboard from the chat, and one more Enter would overwrite the file.
      if (!model.hasClash) await model.save()
    }
    return unsaved.filter(({ dirty }) => dirty).map(nameOf)
  }

  async #restore(uri: URI, unsaved: Unsaved): Promise<void> {
    const { editor } = await this.editors.open(uri, { mode: 'open' })
    await (editor.document as SharedModel).restore(unsaved)
  }

  async #settle(model: SharedModel, { keepMine, showBoth }: Clash): Promise<void> {
    const choices = { 'Show both': showBoth, 'Keep mine': keepMine, 'Drop mine': () => model.revert() }
    const text = `${nameOf(model)} was changed on disk, in lines where you have unsaved edits.`
    const chosen = await this.messages.warn(text, { timeout: 0 }, ...Object.keys(choices))
    if (chosen && !model.isDisposed()) await choices[chosen as keyof typeof choices]()
  }
}
