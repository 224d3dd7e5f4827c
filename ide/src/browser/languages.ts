// Theia gets its languages from VS Code's plug-ins, whose host is one more process. These are the grammars alone.
import { Deferred } from '@theia/core/lib/common/promise-util'
import { languages } from '@theia/monaco-editor-core'
import type { LanguageGrammarDefinitionContribution } from '@theia/monaco/lib/browser/textmate'
import LANGUAGES from './languages.json'

/** By language. The build defines it. */
declare const GRAMMAR_SCOPES: Record<string, string>

interface Language {
  name: string
  /** Whole names, and endings with their dot. */
  files: string
  /** How comments are marked. */
  line?: string
  block?: string
}

const BRACKETS = ['{}', '[]', '()'].map(([open, close]): languages.CharacterPair => [open, close])
const PAIRS = ['{}', '[]', '()', '""', "''", '``'].map(([open, close]) => ({
  open,
  close,
  notIn: ['string', 'comment'],
}))

/** Markdown's grammar alone brings in thirty others, so colours wait until the editor can be used. */
export const timeForColours = new Deferred<void>()

export const grammars: LanguageGrammarDefinitionContribution = {
  registerTextmateLanguage(registry) {
    for (const [id, { name, files, line, block }] of Object.entries<Language>(LANGUAGES)) {
      registry.registerTextmateGrammarScope(GRAMMAR_SCOPES[id], {
        getGrammarDefinition: async () => ({
          format: 'json',
          content: await timeForColours.promise.then(() => fetch(`grammar-${id}.json`)).then((reply) => reply.json()),
        }),
      })
      if (!files) continue
      const names = files.split(' ')
      languages.register({ id, aliases: [name], filenames: names, extensions: names.filter((each) => each[0] === '.') })
      languages.onLanguage(id, () =>
        languages.setLanguageConfiguration(id, {
          comments: { lineComment: line, blockComment: block?.split(' ') as languages.CharacterPair | undefined },
          brackets: BRACKETS,
          autoClosingPairs: PAIRS,
        }),
      )
      registry.mapLanguageIdToTextmateGrammar(id, GRAMMAR_SCOPES[id])
    }
  },
}
