import tailwind from '@tailwindcss/vite'
import { defineConfig } from 'vite'
import { phone } from './phone-plugin.ts'

export default defineConfig({
  plugins: [tailwind(), phone()],
  logLevel: 'error',
  envDir: false,
  // The content security policy allows no `data:` address.
  build: { assetsInlineLimit: 0, reportCompressedSize: false, modulePreload: { polyfill: false } },
})
