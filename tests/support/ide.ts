import { readdirSync, readlinkSync } from 'node:fs'
import { repository } from './repository.ts'

/** Like a bundler's dev server, it names everything from the root of its host, and refuses other hosts. */
const SERVER = `
const files = {
  '/': ['text/html', '<!doctype html><html lang="en"><title>Shop</title><main><h1>Shop</h1><p></main><script type="module" src="/app.js"></script>'],
  '/app.js': ['text/javascript', \`import { word } from '/word.js'
    const fetched = await (await fetch('/api', { method: 'POST', headers: { 'content-type': 'application/json' }, body: 'fetch' })).text()
    new WebSocket('ws://' + location.host + '/').onmessage = ({ data }) => (document.querySelector('p').textContent = word + ', ' + fetched + ' and ' + data)\`],
  '/word.js': ['text/javascript', 'export const word = "module"'],
}
require('http').createServer((request, reply) => {
  if (!request.headers.host.startsWith('localhost:')) return reply.writeHead(403).end()
  if (request.method === 'POST') return request.pipe(reply)
  const [type, text] = files[request.url] ?? ['text/plain', '']
  reply.writeHead(text ? 200 : 404, { 'content-type': type, 'content-security-policy': 'default-src *', 'clear-site-data': '"storage"' }).end(text)
}).on('upgrade', ({ headers }, socket) => {
  const accept = require('crypto').createHash('sha1').update(headers['sec-websocket-key'] + '258EAFA5-E914-47DA-95CA-C5AB0DC85B11').digest('base64')
  socket.on('error', () => {}).write('HTTP/1.1 101 Yes\\r\\nconnection: upgrade\\r\\nupgrade: websocket\\r\\nsec-websocket-accept: ' + accept + '\\r\\n\\r\\n\\x81\\x06socket', 'latin1')
}).listen(5173, '127.0.0.1')`

export const SHOP = { 'README.md': '# The shop\n\nClosed on Sundays\n\n', 'server.js': SERVER }

/** A project with a dev command. Gives its id. */
export async function addShop({ must }) {
  const { id } = await must('POST /api/projects', { folder: repository(SHOP) })
  await must(`PATCH /api/projects/${id}`, { commands: [{ command: 'touch', action: 'ask' }] })
  const { repositories } = await must(`GET /api/projects/${id}`)
  await must(`PATCH /api/repositories/${repositories[0].id}`, { devCommand: 'node server.js' })
  return id
}

/** The ids of all that work in a folder, in whichever sandbox. */
export const processesIn = (folder) =>
  readdirSync('/proc')
    .map(Number)
    .filter((pid) => {
      try {
        return readlinkSync(`/proc/${pid}/cwd`).startsWith(folder)
      } catch {
        return false
      }
    })

/** What a user does in Theia's frame. */
export function inIde(page) {
  const theia = page.frameLocator('iframe[title=Editor]:not([inert])')
  const editor = theia.locator('#theia-main-content-panel .view-lines').first()
  return {
    theia,
    preview: theia.frameLocator('iframe[title=Preview]'),
    shows: (text) => editor.filter({ hasText: text }).waitFor(),
    async append(text) {
      await editor.click()
      await page.keyboard.press('Control+End')
      await page.keyboard.insertText(text)
    },
    save: () => editor.click().then(() => page.keyboard.press('Control+s')),
    async run(command) {
      await theia.locator('.terminal-container:visible .xterm').click()
      await page.keyboard.insertText(command)
      await page.keyboard.press('Enter')
    },
  }
}
