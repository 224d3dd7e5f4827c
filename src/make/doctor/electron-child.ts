// Fills the current folder with an Electron runtime and sets its fuses. On failure the last line printed is the reason.
import { cpSync, readFileSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { dirname } from 'node:path'
import { flipFuses, FuseV1Options, FuseVersion } from '@electron/fuses'
import { downloadArtifact, ElectronDownloadCacheMode } from '@electron/get'
import AdmZip from 'adm-zip'
import { errorMessage } from '../../contracts/errors.ts'
import { IS_MAC } from '../../system/platform.ts'

const SILENCE_MS = 20_000

/** A slow line may take as long as it needs, but a silent one is given up on. */
async function download(url: string, path: string): Promise<void> {
  const { host } = new URL(url)
  const silence = setTimeout(() => fail(`${host} did not answer for ${SILENCE_MS / 1000} seconds`), SILENCE_MS)
  const response = await fetch(url).catch((error) => fail(`${host} could not be reached: ${error.code ?? error}`))
  if (!response.ok || !response.body) fail(`${host} answered with status ${response.status}`)
  await using file = await open(path, 'w')
  for await (const chunk of response.body) {
    await file.appendFile(chunk)
    silence.refresh()
  }
  clearTimeout(silence)
}

async function unpackRelease(version: string, checksumsFile: string, arch: string): Promise<void> {
  // As in Electron's own installer: the sums that came with its npm package, unless the user trusts the mirror's.
  const trustsMirror = process.env.electron_use_remote_checksums || process.env.npm_config_electron_use_remote_checksums
  const archive = await downloadArtifact({
    version,
    artifactName: 'electron',
    platform: process.platform,
    arch,
    checksums: trustsMirror ? undefined : JSON.parse(readFileSync(checksumsFile, 'utf8')),
    cacheMode: ElectronDownloadCacheMode.Bypass,
    tempDirectory: dirname(process.cwd()),
    downloader: { download },
  })
  // A Mac's app holds links, which the library would turn into files.
  if (IS_MAC) await Bun.$`/usr/bin/ditto -x -k ${archive} .`
  else new AdmZip(archive).extractAllTo(process.cwd(), true, true)
}

function fail(reason: string): never {
  console.error(reason)
  process.exit(1)
}

try {
  const [job, from, checksumsFile, arch] = process.argv.slice(2) as [string, string, string, string]
  if (job === 'copy') cpSync(from, process.cwd(), { recursive: true, dereference: !IS_MAC, verbatimSymlinks: IS_MAC })
  else await unpackRelease(from, checksumsFile, arch)
  // A relative path, because the library takes any path with ".app" in it for a macOS bundle.
  await flipFuses(IS_MAC ? 'Electron.app' : 'electron', {
    version: FuseVersion.V1,
    resetAdHocDarwinSignature: IS_MAC,
    [FuseV1Options.RunAsNode]: false,
    [FuseV1Options.EnableNodeOptionsEnvironmentVariable]: false,
    [FuseV1Options.EnableNodeCliInspectArguments]: false,
    [FuseV1Options.GrantFileProtocolExtraPrivileges]: false,
  })
} catch (error) {
  fail(errorMessage(error))
}
