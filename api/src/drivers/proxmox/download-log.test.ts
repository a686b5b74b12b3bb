import { expect, test } from 'vitest'
import { failureIn, progressIn } from './download-log.ts'

const MIB = 2 ** 20

test("progress is read from wget's last row, after a redirect and a resumed transfer too", () => {
  const log = [
    'downloading https://example.com/a.iso to /var/lib/vz/template/iso/a.iso',
    'Length: unspecified [text/html]',
    '     0K ........ ........ ........ ........ 11.2M',
  ]
  expect(progressIn([])).toEqual({ receivedBytes: 0, totalBytes: null })
  expect(progressIn(log)).toEqual({ receivedBytes: 32 * MIB, totalBytes: null })
  log.push(
    'Length: 104857600 (100M), 62914560 (60M) remaining [application/x-iso9660-image]',
    '        [ skipping 32768K ]',
    ' 32768K ,,,,,,,, ........ ........ ........ 64% 9.8M 4s',
    ' 65536K ........ ..                         74% 9.9M=3.4s',
  )
  expect(progressIn(log)).toEqual({ receivedBytes: 74 * MIB, totalBytes: 100 * MIB })
})

test.each([
  ['download failed: exit code 8', '2026-01-31 02:00:00 ERROR 404: Not Found.', 'link_unreachable'],
  ['download failed: exit code 4', 'Connecting... failed: Connection refused.', 'link_unreachable'],
  [
    'download failed: exit code 3',
    "Cannot write to 'a' (No space left on device).",
    'storage_full',
  ],
  ['download failed: exit code 3', "Cannot write to 'a' (Input/output error).", 'other'],
])('"%s" is explained by the log: %s', (exitStatus, detail, failure) => {
  const log = [detail, '', `TASK ERROR: ${exitStatus}`]
  expect(failureIn(exitStatus, log)).toEqual({ failure, detail })
})

test('a mismatch with a file that was there is no bad download, and no link is repeated', () => {
  const mismatch = "checksum mismatch: got 'a' != expect 'b'"
  expect(failureIn(mismatch, []).failure).toBe('checksum_mismatch')
  expect(failureIn(`${mismatch}, aborting`, []).failure).toBe('file_exists')
  expect(failureIn('download failed: https://me:secret@example.com:0/a: Bad port.', [])).toEqual({
    failure: 'link_unreachable',
    detail: 'download failed: [link] Bad port.',
  })
})
