import type { Desk } from '../desk.ts'

export class Runner {
  constructor(readonly desk: Desk) {}
  async recover(): Promise<void> {}
  async drained(): Promise<void> {}
}
