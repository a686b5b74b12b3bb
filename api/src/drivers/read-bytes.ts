import type { Readable } from 'node:stream'

/** For a console's login. Null if the node hangs up first. */
export async function readBytes(output: Readable, length: number): Promise<Buffer | null> {
  let bytes = Buffer.alloc(0)
  while (!output.destroyed) {
    bytes = Buffer.concat([bytes, (output.read() as Buffer | null) ?? Buffer.alloc(0)])
    if (bytes.length >= length) {
      output.unshift(bytes.subarray(length))
      return bytes.subarray(0, length)
    }
    await new Promise<void>((resolve) => {
      const wake = (): void => {
        output.off('readable', wake).off('close', wake)
        resolve()
      }
      output.on('readable', wake).on('close', wake)
    })
  }
  return null
}
