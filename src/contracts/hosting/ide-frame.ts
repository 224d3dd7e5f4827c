// What passes between the IDE's page, the Theia in its frame, and Theia's backend. Both builds read it, so it imports nothing.

/** In the sandbox's own `/tmp`. */
export const BACKEND_SOCKET = '/tmp/.ide.sock'
/** The backend prints this when it starts to listen, and then whenever there has been input or output. */
export const ACTIVE_LINE = 'active\n'

export interface Previews {
  /** Serves the workspace's files as they are. */
  files: string
  /** What listens in the workspace, the lowest port first. */
  servers: { port: number; url: string }[]
}

/** The page's side, as `host` on the frame's element. The page holds the token and decides when to wake. */
export interface IdeHost {
  root: string
  /** `light`, `dark` or `system`. */
  look: string
  /** Resolves with a new socket once the workspace is awake, however long that takes. */
  connect(): Promise<WebSocket>
  previews(): Promise<Previews>
  onReady(editor: IdeEditor): void
}

export interface DevCommands {
  /** Below the root. */
  packageFolder: string
  setupCommand: string | null
  devCommand: string | null
}

/** Theia's side. */
export interface IdeEditor {
  focus(): void
  /** Gives the names of the files that could not be saved. */
  saveAll(): Promise<string[]>
  /** Starts the dev command in a terminal unless a server is up, and shows the preview. */
  preview(commands: DevCommands): Promise<void>
}
