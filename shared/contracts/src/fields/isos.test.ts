import { expect, test } from 'vitest'
import { algorithmOf, checksum, downloadLink, isoNameIn } from './isos.ts'
import { reordered } from '../reordered.ts'
import { validate } from '../validate.ts'

const DIGEST = 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855'
const LINK = 'https://mirror.example.com/debian.iso'

function read(field, input: string) {
  const result = validate(field, input)
  return result.ok ? result.value : result.errors[''][0]
}

test.each([
  ` ${DIGEST.toUpperCase()}\r\n`,
  `${DIGEST}  debian.iso`,
  `${DIGEST} *image-${'a'.repeat(32)}.iso\n`,
  `SHA256 (debian.iso) = ${DIGEST}`,
  `# debian.iso: 790626304 bytes\r\nSHA2-256(debian.iso)= ${DIGEST}`,
  `SHA256    ${DIGEST.toUpperCase()}    C:\\Users\\debian.iso`,
  `sha256:${DIGEST}`,
  `“${DIGEST}”`,
  DIGEST.replace(/../g, '$& '),
  DIGEST.replace('e3', 'ｅ３\u200b'),
])('the checksum is read from %j', (pasted) => {
  expect(read(checksum(), pasted)).toBe(DIGEST)
})

test('a checksum that is cut short or one of several is refused, and its length names its algorithm', () => {
  expect(read(checksum(), `${DIGEST.slice(1)}  debian.iso`)).toContain('64 digits')
  expect(read(checksum(), `${DIGEST} a.iso\n${'0'.repeat(64)} b.iso`)).toContain('several')
  const algorithms = [32, 40, 56, 64, 96, 128].map((digits) => algorithmOf('f'.repeat(digits)))
  expect(algorithms).toEqual(['md5', 'sha1', 'sha224', 'sha256', 'sha384', 'sha512'])
})

test('a link is read as it is pasted, and only from the web', () => {
  for (const pasted of [
    ` ${LINK}\n`,
    `<${LINK}>`,
    `“${LINK}#top”`,
    'HTTPS://Mirror.Example.com:443/debian.iso',
    'ｈｔｔｐｓ：／／mirror.example.com/debian.iso',
  ]) {
    expect(read(downloadLink(), pasted)).toBe(LINK)
  }
  for (const other of ['ftp://example.com/a.iso', 'file:///a.iso', 'example.com/a.iso']) {
    expect(read(downloadLink(), other)).toBe('Must start with https:// or http://.')
  }
  expect(read(downloadLink(), 'https://user:secret@')).toBe('Must be a web address.')
})

test('a link suggests a file name that the node keeps as it is', () => {
  const paths = ['/My%20Disc(1).ISO?a=b', '/rescue.iso/download', '/.hidden', '/']
  expect(paths.map((path) => isoNameIn(`https://example.com${path}`))).toEqual([
    'My_Disc_1_.iso',
    'rescue.iso',
    '_hidden.iso',
    'image.iso',
  ])
})

test('an order that is partial or stale moves what it names, and loses nothing', () => {
  const items = [1, 2, 3, 4].map((id) => ({ id }))
  const after = (order: number[]) => reordered(items, order).map(({ id }) => id)
  expect(after([4, 3, 2, 1])).toEqual([4, 3, 2, 1])
  expect(after([3, 99, 1])).toEqual([3, 2, 1, 4])
  expect(after([])).toEqual([1, 2, 3, 4])
})
