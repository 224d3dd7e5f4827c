// Builds what only the phone app needs: its own page, and a service worker that knows its files.
import type { Plugin, Rollup } from 'vite'

const HEAD = `<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover, interactive-widget=resizes-content" />
    <meta name="theme-color" content="#fffdf8" media="(prefers-color-scheme: light)" />
    <meta name="theme-color" content="#26231f" media="(prefers-color-scheme: dark)" />
    <meta name="apple-mobile-web-app-title" content="VibeBox" />
    <link rel="manifest" href="/manifest.webmanifest" />
    <link rel="apple-touch-icon" href="/icons/apple-180.png" />`

/** The other alphabets' fonts are kept once they are used. */
const OTHER_FONT = /(?<!-latin-wght-normal-[\w-]+)\.woff2$/

/** Everything that these chunks need before they can run. */
function filesOf(bundle: Rollup.OutputBundle, chunks: Rollup.OutputChunk[]): string[] {
  const files = new Set(chunks.map(({ fileName }) => fileName))
  for (const name of files) {
    const chunk = bundle[name]
    if (chunk?.type !== 'chunk') continue
    const { importedCss = [], importedAssets = [] } = chunk.viteMetadata ?? {}
    for (const other of [...chunk.imports, ...importedCss, ...importedAssets]) files.add(other)
  }
  return [...files].filter((name) => !OTHER_FONT.test(name)).map((name) => `/${name}`)
}

export const phone = (): Plugin => ({
  name: 'phone',
  enforce: 'post',
  buildStart() {
    this.emitFile({ type: 'chunk', id: `${import.meta.dirname}/worker/worker.ts`, fileName: 'worker.js' })
  },
  generateBundle(_, bundle) {
    const page = String((bundle['index.html'] as Rollup.OutputAsset).source)
    this.emitFile({ type: 'asset', fileName: 'phone.html', source: page.replace(/<meta name="viewport".*?>/, HEAD) })
    const chunkOf = (source: string): Rollup.OutputChunk =>
      Object.values(bundle).find(
        (file) => file.type === 'chunk' && file.moduleIds.some((id) => id.endsWith(source)),
      ) as Rollup.OutputChunk
    const starts = ['/src/main.tsx', '/src/phone/phone.tsx', '/src/crew/chat/outbox.ts'].map(chunkOf)
    const build = { entry: `/${starts[0]!.fileName}`, files: filesOf(bundle, starts) }
    const worker = bundle['worker.js'] as Rollup.OutputChunk
    worker.code = `const BUILD = ${JSON.stringify(build)};\n${worker.code}`
  },
})
