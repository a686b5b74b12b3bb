/** As much of ISO 9660 as a seed needs: one folder of small files. No maintained library writes it. */

const SECTOR = 2048
const DESCRIPTOR = 16
const PATH_TABLES = 18
const ROOT = 20

/** Linux shows the names in lower case. The same files give the same bytes. */
export function writeIso(label: string, files: Record<string, string>): Buffer {
  let next = ROOT + 1
  const entries = Object.entries(files)
    .map(([name, text]) => ({ id: identifierOf(name), content: Buffer.from(text) }))
    .toSorted((a, b) => (a.id < b.id ? -1 : 1))
    .map((file) => {
      const start = next
      next += Math.ceil(file.content.length / SECTOR)
      return { ...file, start }
    })
  const image = Buffer.alloc(next * SECTOR)
  const write = (sector: number, ...parts: Buffer[]): void => {
    Buffer.concat(parts).copy(image, sector * SECTOR)
  }

  write(DESCRIPTOR, volumeDescriptor(label, next))
  write(DESCRIPTOR + 1, Buffer.from('\xffCD001\x01', 'latin1'))
  write(PATH_TABLES, Buffer.of(1, 0, ROOT, 0, 0, 0, 1, 0, 0, 0))
  write(PATH_TABLES + 1, Buffer.of(1, 0, 0, 0, 0, ROOT, 0, 1, 0, 0))
  const records = entries.map(({ id, start, content }) => record(id, start, content.length))
  write(ROOT, rootRecord('\0'), rootRecord('\x01'), ...records)
  for (const { start, content } of entries) write(start, content)
  return image
}

/** Of an image that `writeIso` made. Null if it has no such file. */
export function readIsoFile(image: Buffer, name: string): string | null {
  const folder = image.subarray(ROOT * SECTOR, (ROOT + 1) * SECTOR)
  const at = folder.indexOf(identifierOf(name)) - 33
  if (at < 0) return null
  const start = folder.readUInt32LE(at + 2) * SECTOR
  return image.toString('utf8', start, start + folder.readUInt32LE(at + 10))
}

function identifierOf(name: string): string {
  return `${name.toUpperCase()}${name.includes('.') ? '' : '.'};1`
}

function volumeDescriptor(label: string, sectors: number): Buffer {
  const descriptor = Buffer.alloc(SECTOR)
  descriptor.write('\x01CD001\x01', 'latin1')
  descriptor.fill(' ', 8, 72).write(label, 40)
  bothWays(sectors, 4).copy(descriptor, 80)
  // One volume, which is the first; the sector's size; the path table's.
  const sizes = [bothWays(1, 2), bothWays(1, 2), bothWays(SECTOR, 2), bothWays(10, 4)]
  Buffer.concat(sizes).copy(descriptor, 120)
  descriptor.writeUInt32LE(PATH_TABLES, 140)
  descriptor.writeUInt32BE(PATH_TABLES + 1, 148)
  rootRecord('\0').copy(descriptor, 156)
  // No publisher and the like, four dates that are not given, and the structure's version.
  descriptor.fill(' ', 190, 813).write(`${'0'.repeat(16)}\0`.repeat(4) + '\x01', 813, 'latin1')
  return descriptor
}

function rootRecord(id: string): Buffer {
  return record(id, ROOT, SECTOR, { isFolder: true })
}

function record(id: string, start: number, bytes: number, { isFolder = false } = {}): Buffer {
  const entry = Buffer.alloc(33 + id.length + ((id.length + 1) % 2))
  entry[0] = entry.length
  Buffer.concat([bothWays(start, 4), bothWays(bytes, 4)]).copy(entry, 2)
  // 1 January 1970.
  entry.set([70, 1, 1], 18)
  entry[25] = isFolder ? 2 : 0
  bothWays(1, 2).copy(entry, 28)
  entry[32] = id.length
  entry.write(id, 33, 'latin1')
  return entry
}

function bothWays(value: number, width: 2 | 4): Buffer {
  const both = Buffer.alloc(width * 2)
  both.writeUIntLE(value, 0, width)
  both.writeUIntBE(value, width, width)
  return both
}
