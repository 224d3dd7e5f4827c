/** One dev server a folder. The daemon loads this at its start, so it imports little. */
export class DevServers {
  /** Returns once none of its processes is left. */
  async stop(_folder: string): Promise<void> {}
  async stopAll(): Promise<void> {}
}
