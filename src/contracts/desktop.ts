/** What the `desktop` command gives the shell on standard input, which keeps a model's key from Electron's own processes. */
export interface ShellOrders {
  /** The path of `vibebox`. */
  command: string
  home: string
  /** For the daemon. */
  env: Record<string, string | undefined>
  isMini: boolean
}

/** The shell's one line on standard output, once its window has a page or is with a shell that already runs. */
export const SHELL_READY = 'ready'
