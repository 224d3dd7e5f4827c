import { chmod, cp, mkdir, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { oneLine } from '../../contracts/text.ts'
import { packageNames } from '../doctor/packages.ts'
import { PROCESSORS } from '../doctor/processor.ts'
import { copyWhole, kilobytesIn, PLAIN_MODES } from './contents.ts'
import { type Format, type Packing, runTool } from './format.ts'
import { appEntry, LAUNCHER } from './launcher.ts'

/** Newer systems add "t64" to some names. It comes first, because there the old name can mean an imitation. */
const eitherName = (name: string): string =>
  [...new Set(['t64', ''].map((suffix) => name.replace('{t64}', suffix)))].join(' | ')

const DEPENDS = {
  electron: packageNames('libraries', 'apt-get').map(eitherName),
  chromium: ['chromium | chromium-browser | google-chrome-stable'],
}

function control({ app, runtime }: Packing, installedKb: number): string {
  return `Package: vibebox-${app.id}
Version: 1.${new Date().toISOString().replace(/\D/g, '').slice(0, 14)}
Architecture: ${PROCESSORS[runtime.arch].debian}
Maintainer: VibeBox <vibebox@localhost>
Installed-Size: ${installedKb}
Depends: ${['libc6', ...DEPENDS[runtime.kind]].join(', ')}
Section: utils
Priority: optional
Description: ${oneLine(app.name)}
 ${oneLine(`${app.description} Made with VibeBox.`)}
`
}

const homeOf = (id: string): string => `/opt/vibebox-${id}`

export const deb: Format = {
  extension: '.deb',
  tool: { program: 'dpkg-deb', need: 'dpkg' },
  async build(packing) {
    const { app, runtime, contents, work, file } = packing
    const [root, home] = [join(work, 'root'), homeOf(app.id)]
    await copyWhole(packing, join(root, home))
    await cp(join(contents, 'icon.svg'), join(root, `usr/share/icons/hicolor/scalable/apps/${app.id}.svg`))
    const papers = {
      [`usr/share/applications/${app.id}.desktop`]: appEntry(app, { Exec: `${home}/${LAUNCHER}`, Icon: app.id }),
      'DEBIAN/control': control(packing, await kilobytesIn(root)),
    }
    for (const [path, text] of Object.entries(papers)) {
      await mkdir(dirname(join(root, path)), { recursive: true })
      await writeFile(join(root, path), text)
    }
    await runTool(packing, 'chmod', '-R', PLAIN_MODES, root)
    // With this the engine keeps its own sandbox where user namespaces are off.
    if (runtime.kind === 'electron') await runTool(packing, 'chmod', '4755', join(root, home, 'app/chrome-sandbox'))
    await runTool(packing, 'dpkg-deb', '--root-owner-group', '-Zzstd', '-z3', '--build', root, file)
    await chmod(file, 0o644)
  },
  trial: ({ id }) => ({
    unpack: 'dpkg-deb --fsys-tarfile "$file" | tar -xof - --no-same-permissions',
    start: `.${homeOf(id)}/${LAUNCHER}`,
  }),
  howToUse:
    "On the other computer, which must have Debian, Ubuntu, Mint, Raspberry Pi OS or the like, double-click the file and choose Install. It asks for the administrator's password, and then the app is in the menu for everyone who uses that computer.",
  untried: 'Installing it was not tried.',
}
