import { readFileSync, writeSync } from 'node:fs'
import { join } from 'node:path'
import { app, dialog, Menu, type NativeImage, nativeImage, Tray } from 'electron'
import { SHELL_READY, type ShellOrders } from '../src/contracts/desktop.ts'
import type { TaskCard } from '../src/contracts/tasks.ts'
import { Supervisor } from './supervisor.ts'
import { withDot } from './tray-icon.ts'
import { type Commands, trayState } from './tray-menu.ts'
import { Windows } from './windows.ts'

const IS_MAC = process.platform === 'darwin'
const GATHER_MS = 300

const orders: ShellOrders = JSON.parse(readFileSync(0, 'utf8'))
const sayReady = (): number => writeSync(1, `${SHELL_READY}\n`)

function setMenu({ toggleMini }: Commands): void {
  const mini = { label: 'Mini Window', accelerator: 'CommandOrControl+Shift+M', click: toggleMini }
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      { role: IS_MAC ? 'appMenu' : 'fileMenu' },
      { role: 'editMenu' },
      { role: 'viewMenu' },
      { label: 'Window', submenu: [mini, { role: 'minimize' }, { role: 'close' }] },
    ]),
  )
}

function showInTray(tray: Tray, icon: NativeImage, tasks: TaskCard[] | undefined, commands: Commands): void {
  const { summary, needYou, items } = trayState(tasks, commands)
  tray.setToolTip(`VibeBox: ${summary}`)
  tray.setContextMenu(Menu.buildFromTemplate(items))
  app.setBadgeCount(needYou)
  if (IS_MAC) tray.setTitle(needYou > 0 ? `${needYou}` : '')
  else tray.setImage(needYou > 0 ? withDot(icon) : icon)
}

async function run(): Promise<void> {
  await app.whenReady()
  const icon = nativeImage.createFromPath(join(app.getAppPath(), 'icon.png'))
  const small = icon.resize({ width: IS_MAC ? 18 : 64 })
  const [daemon, windows, tray] = [new Supervisor(orders), new Windows(icon), new Tray(small)]
  const commands: Commands = {
    open: (path) => windows.showMain(path),
    toggleMini: () => windows.toggleMini(),
    quit: () => app.quit(),
    stopAndQuit: () => void daemon.stop().then(commands.quit),
  }
  const show = (isMini: boolean): void => (isMini ? windows.showMini() : windows.showMain())
  let gathering: NodeJS.Timeout | undefined
  const refresh = (): void => {
    gathering ??= setTimeout(async () => {
      gathering = undefined
      showInTray(tray, small, await daemon.activity().catch(() => undefined), commands)
    }, GATHER_MS)
  }
  setMenu(commands)
  showInTray(tray, small, undefined, commands)
  app.dock?.setIcon(icon)
  if (!IS_MAC) tray.on('click', () => windows.showMain())
  app.on('activate', () => windows.showMain())
  app.on('second-instance', (_event, _argv, _folder, sent) => show((sent as ShellOrders).isMini))
  let hasShown = false
  daemon.on('up', async (link) => {
    refresh()
    await windows.connect(link)
    if (hasShown) return
    hasShown = true
    show(orders.isMini)
    sayReady()
  })
  daemon.on('changed', refresh).on('down', refresh).on('stopped', commands.quit)
  daemon.on('failed', (reason) => (dialog.showErrorBox('VibeBox cannot run', reason), app.exit(1)))
  await daemon.start()
}

app.setPath('userData', join(orders.home, 'desktop'))
if (app.requestSingleInstanceLock({ isMini: orders.isMini })) void run()
else {
  sayReady()
  app.exit()
}
