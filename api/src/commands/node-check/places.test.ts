import { expect, test } from 'vitest'
import { storageFor } from './places.ts'

test('a storage is chosen by what its name suggests, and a word that only contains "iso" does not', () => {
  const contents = ['disks', 'backups', 'isos'] as const
  const storages = ['vm-iso', 'hypervisor', 'Backups'].map((id, freeBytes) => ({
    id,
    freeBytes,
    holds: contents,
  }))
  expect(contents.map((content) => storageFor(content, { storages }, null))).toEqual([
    'hypervisor',
    'Backups',
    'vm-iso',
  ])
})
