import { createHash } from 'node:crypto'
import { mkdtempSync } from 'node:fs'
import { rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { gzipSync } from 'node:zlib'
import { fuzz } from '@berth/contracts/fuzz'
import { afterAll, expect, test } from 'vitest'
import { Vault } from '../installation/vault.ts'
import { StartupError } from '../startup-error.ts'
import { BackupFile } from './backup-file.ts'
import { CHECKSUM_BYTES, encode } from './format.ts'

const vault = new Vault(Buffer.alloc(32, 7))
const folder = mkdtempSync(join(tmpdir(), 'berth-test-'))
const path = join(folder, 'panel.backup')
afterAll(() => rm(folder, { recursive: true }))

const BODY =
  '{"table":"users","columns":["name"]}\n["Zoë\u2028"]\n[null]\n{"sequence":"s","value":"2"}\n'

function backupOf(parts: string[], migrations = ['0001-initial']) {
  return buffer(encode(vault, { taken_at: '2026-01-01T00:00:00.000Z', migrations }, parts))
}

const WHOLE = await backupOf([BODY])
const UNSUMMED = WHOLE.subarray(0, -CHECKSUM_BYTES).toString('latin1')

/** As someone without the key could make it. */
function withChecksum(text: string) {
  const bytes = Buffer.from(text, 'latin1')
  return Buffer.concat([bytes, createHash('sha256').update(bytes).digest()])
}

async function verify(content: Buffer | string) {
  await writeFile(path, content)
  return (await BackupFile.open(path)).verify(vault)
}

test('rows come back as they were written, however long, and none shows in the file', async () => {
  const rows = ['["Zoë\u2028"]', JSON.stringify(['🚢'.repeat(400_000)]), '[null]']
  const content = await backupOf(['{"table":"users","columns":["name"]}\n', `${rows.join('\n')}\n`])
  expect(await verify(content)).toBe(3)
  const entries = []
  for await (const entry of (await BackupFile.open(path)).entries(vault)) entries.push(entry)
  expect(entries).toEqual([
    { table: 'users', columns: ['name'] },
    { rows: rows.slice(0, 2) },
    { rows: rows.slice(2) },
  ])
  expect(content.includes(gzipSync('').subarray(0, 8))).toBe(false)
})

test('a file that is cut short, or has one bit wrong, is refused', async () => {
  for (let at = 1; at < WHOLE.length; at += 5) {
    await expect(verify(WHOLE.subarray(0, at))).rejects.toThrow('cut short or damaged')
    const flipped = Buffer.from(WHOLE)
    flipped[at] ^= 1 << (at % 8)
    await expect(verify(flipped)).rejects.toThrow(/damaged|not a Berth backup|as if it were text/)
  }
})

const latin1 = WHOLE.toString('latin1')
const lastByteWrong = UNSUMMED.slice(0, -1) + (UNSUMMED.endsWith('a') ? 'b' : 'a')

test.for([
  ['nothing', '', 'is empty'],
  ["pg_dump's", 'PGDMP\x01\x0e', 'not a Berth backup'],
  ['a packed one', gzipSync(WHOLE), 'unpack it first'],
  ['CRLF', Buffer.from(latin1.replaceAll('\n', '\r\n'), 'latin1'), 'as if it were text'],
  ['LF', Buffer.from(latin1.replaceAll('\r\n', '\n'), 'latin1'), 'as if it were text'],
  ['UTF-8', WHOLE.toString(), 'as if it were text'],
  ['UTF-16', Buffer.from(`\ufeff${latin1}`, 'utf16le'), 'as if it were text'],
  ['a final newline', Buffer.concat([WHOLE, Buffer.from('\n')]), 'cut short or damaged'],
  ['a forged date', withChecksum(UNSUMMED.replace('2026', '2027')), 'was altered'],
  ['a forged tag', withChecksum(lastByteWrong), 'was altered'],
  ['a later format', withChecksum(UNSUMMED.replace('"format":1', '"format":2')), 'its format 2'],
  ['a later schema', await backupOf([BODY], ['9999-next']), 'its migration 9999-next'],
] as const)('%s is refused in words', async ([, content, words]) => {
  await expect(verify(content)).rejects.toThrow(words)
})

fuzz({
  'a backup with a forged checksum': {
    samples: [UNSUMMED],
    read: (text) => verify(withChecksum(text)),
    refusal: StartupError,
    check: (_, text) => expect(Buffer.from(text, 'latin1').toString('latin1')).toBe(UNSUMMED),
    runs: 80,
  },
  "a backup's body": {
    samples: [BODY],
    read: async (text) => verify(await backupOf([text])),
    refusal: StartupError,
    runs: 40,
  },
})
