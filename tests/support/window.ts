import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chromium } from 'playwright-core'

export async function openScreen() {
  const screen = spawn('Xvfb', '-displayfd 1 -screen 0 1280x800x24 -nolisten tcp'.split(' '), {
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  return { DISPLAY: `:${String((await once(screen.stdout, 'data'))[0]).trim()}`, [Symbol.dispose]: () => screen.kill() }
}

/** Starts a delivered app as its user would, with their real data, on a screen of its own. Disposing closes it. */
export async function openWindow(launcher, userEnv) {
  const screen = await openScreen()
  const env = { ...userEnv, DISPLAY: screen.DISPLAY }
  const app = spawn(launcher, ['--remote-debugging-port=0'], { env, stdio: ['ignore', 'ignore', 'pipe'] })
  const ended = once(app, 'exit')
  let output = ''
  const address = await new Promise((resolve, reject) => {
    app.stderr.on('data', (chunk) => {
      const found = /listening on (ws:\S+)\n/.exec((output += chunk))
      if (found) resolve(found[1])
    })
    void ended.then(() => reject(new Error(output)))
  })
  const [context] = (await chromium.connectOverCDP(address)).contexts()
  const page = context.pages()[0] ?? (await context.waitForEvent('page'))
  return {
    page,
    env,
    ended,
    /** Gives the exit code of a second start, which should only bring this window forward. */
    startAnother: () => Bun.spawn([launcher], { env, stderr: 'ignore' }).exited,
    async [Symbol.asyncDispose]() {
      await page.close()
      await ended
      screen[Symbol.dispose]()
    },
  }
}
