// What is kept of a process's output.
import type { Readable } from 'node:stream'
import type { Redactor } from './redactor.ts'

const DRAIN_MS = 100

/** The last bytes of what was added. */
export class Tail {
  bytes = Buffer.alloc(0)

  constructor(private readonly maxBytes: number) {}

  add(chunk: Buffer): void {
    this.bytes = Buffer.concat([this.bytes, chunk.subarray(-this.maxBytes)]).subarray(-this.maxBytes)
  }

  /** Without the rest of a character that the cut went through. */
  get text(): string {
    return this.bytes.toString().replace(/^\uFFFD{1,3}/, '')
  }
}

/** Passes on what the streams give, masked. Call the result at the end, for what was held back. */
export function readMasked(streams: Readable[], redactor: Redactor, take: (chunk: Buffer) => void): () => void {
  const filters = streams.map((stream) => {
    const filter = redactor.chunks()
    stream.on('data', (chunk: Buffer) => take(filter.push(chunk)))
    return filter
  })
  return () => filters.forEach((filter) => take(filter.end()))
}

/** Waits for an ended process's pipes to close, but not long: a child that left its group can hold them for ever. */
export const drain = (closed: Promise<unknown>): Promise<unknown> =>
  Promise.race([closed, new Promise((done) => setTimeout(done, DRAIN_MS).unref())])
