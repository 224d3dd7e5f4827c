import { type NativeImage, nativeImage } from 'electron'

/** In a bitmap's order: blue, green, red and alpha. */
const RED = [0x2d, 0x34, 0xe0, 0xff]

/** Outside macOS a tray shows no text, so a dot in the icon's corner says that the user is needed. */
export function withDot(icon: NativeImage): NativeImage {
  const size = icon.getSize()
  const [pixels, radius] = [icon.toBitmap(), size.width / 4]
  for (let y = 0; y < 2 * radius; y++)
    for (let x = 0; x < size.width; x++)
      if (Math.hypot(x + 0.5 - (size.width - radius), y + 0.5 - radius) < radius)
        pixels.set(RED, (y * size.width + x) * RED.length)
  return nativeImage.createFromBitmap(pixels, size)
}
