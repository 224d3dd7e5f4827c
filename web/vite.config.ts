import tailwind from '@tailwindcss/vite'
import { defineConfig } from 'vite'
import { phone } from './phone-plugin.ts'

/** The entry awaits, so a chunk that others import must not hold it. The service worker is no part of a page. */
const isShared = (id: string): boolean => !/\/web\/(src\/main\.tsx|index\.html|worker\/)/.test(id)

export default defineConfig({
  plugins: [tailwind(), phone()],
  logLevel: 'error',
  envDir: false,
  build: {
    // The content security policy allows no `data:` address.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    modulePreload: { polyfill: false },
    // What the first page shares with later ones would otherwise come as dozens of small files.
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: 'first', tags: ['$initial'], test: isShared }] } } },
  },
})
