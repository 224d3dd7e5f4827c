import { type Channel, ForwardingChannel } from '@theia/core/lib/common/message-rpc/channel'
import {
  Uint8ArrayReadBuffer,
  Uint8ArrayWriteBuffer,
} from '@theia/core/lib/common/message-rpc/uint8-array-message-buffer'

/** Theia's channel on an open WebSocket, at either end. */
export function channelOver(socket: WebSocket): Channel {
  const newMessage = (): Uint8ArrayWriteBuffer => {
    const message = new Uint8ArrayWriteBuffer()
    message.onCommit((bytes) => socket.readyState === socket.OPEN && socket.send(bytes as Uint8Array<ArrayBuffer>))
    return message
  }
  const channel = new ForwardingChannel('socket', () => socket.close(), newMessage)
  socket.binaryType = 'arraybuffer'
  socket.addEventListener('message', ({ data }) =>
    channel.onMessageEmitter.fire(() => new Uint8ArrayReadBuffer(new Uint8Array(data))),
  )
  socket.addEventListener('close', () => channel.onCloseEmitter.fire({ reason: 'The socket has closed.' }))
  return channel
}
