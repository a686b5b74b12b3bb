import Papa from 'papaparse'
import { expect } from 'vitest'
import { test } from '../../../testing/index.ts'
import { addPool, V4, V6 } from '../testing/pools.ts'

test('an import names each bad row, and adds all or nothing', async ({ admin, site }) => {
  const pool = await addPool(admin, { node_ids: [site.node.id] })
  await pool.add({ address: '192.0.2.20', ...V4 })
  await pool.add({ address: '192.0.2.21', ...V4 })
  await pool.add({ address: '2001:db8:1::', ...V6 })
  await pool.add({ address: '2001:db8:2::7', ...V6 })
  const good = [
    'Our addresses',
    'IP;Gateway;Rack;Note',
    '192.0.2.20/24;192.0.2.1',
    '',
    '192.0.2.30/24;192.0.2.1;A7;Router',
  ]
  const bad = [
    '192.0.2.21/25;192.0.2.1',
    '192.0.2.10/24;192.0.2.1',
    '2001:db8:1::5/64;fe80::1',
    '2001:db8:2::/64;fe80::1',
    '192.0.2.300/24;192.0.2.1',
  ]
  const csv = [...good, ...bad].join('\r\n')

  const preview = await admin.ok('POST', `${pool.path}/import/preview`, { csv })
  expect(preview).toMatchObject({
    new_count: 1,
    reserved_count: 1,
    known_count: 1,
    problems_count: 5,
    entries: [{ row: 5, address: '192.0.2.30', cidr: 24, reserved_note: 'Router' }],
    ignored_rows: [1],
    ignored_columns: ['Rack'],
  })
  const errors = await admin.invalid('POST', `${pool.path}/import`, { csv })
  expect(errors).toEqual({
    'row 6': expect.stringContaining('has 192.0.2.21, but not with this prefix'),
    'row 7': expect.stringContaining(`192.0.2.10 is also in ${site.pool.name}`),
    'row 8': expect.stringContaining('overlaps 2001:db8:1::/64'),
    'row 9': expect.stringContaining('overlaps 2001:db8:2::7'),
    'row 10': 'Address: “192.0.2.300” is not an IPv4 or IPv6 address.',
  })
  expect(preview.problems.map(({ problem }) => problem)).toEqual(Object.values(errors))
  expect(await pool.list()).toHaveLength(4)

  const imported = await admin.ok('POST', `${pool.path}/import`, { csv: good.join('\n') })
  expect(imported).toEqual({ created: 1, skipped: 1 })
  expect(await pool.list('filter[state]=reserved')).toEqual(['192.0.2.30'])
})

test('an export holds no formula, and imports again to the same entries', async ({ admin }) => {
  const [pool, copy] = [await addPool(admin, { name: 'Zürich "1"' }), await addPool(admin)]
  const notes = ['=1+1', '+41 44', '-', '@home', "'=quoted", 'a;=1+1', 'Büro, "2" 東京']
  for (const [index, note] of notes.entries()) {
    const { id } = await pool.add({ address: `192.0.2.${index + 2}`, ...V4 })
    await admin.ok('PUT', `${pool.path}/addresses/${id}/reservation`, { note })
  }
  await pool.add({ address: '2001:db8:1::', ...V6, mac_address: '02:00:00:00:00:01' })

  const reply = await admin.fetch(`${pool.path}/export`)
  expect(reply.headers.get('content-disposition')).toBe(
    'attachment; filename="zurich-1-addresses.csv"',
  )
  const csv = Buffer.from(await reply.arrayBuffer()).toString()
  expect(csv).toMatch(/^\uFEFFaddress,prefix,gateway,mac,note,state,server\r\n/)
  const cells = [...Papa.parse<string[]>(csv).data.flat(), ...csv.split(/[;\n]/)]
  expect(cells.filter((cell) => /^\s*[=+\-@]/.test(cell))).toEqual([])

  expect(await admin.ok('POST', `${copy.path}/import`, { csv })).toEqual({ created: 8, skipped: 0 })
  expect(await admin.ok('POST', `${pool.path}/import`, { csv })).toEqual({ created: 0, skipped: 8 })
  const copied = await admin.get(`${copy.path}/addresses?filter[type]=ipv4`)
  expect(copied.map(({ reserved_note }) => reserved_note)).toEqual(notes)
  expect(await (await admin.fetch(`${copy.path}/export`)).text()).toBe(csv.slice(1))
})

test('a file may be larger than other bodies, up to its own limit', async ({ admin }) => {
  const { path } = await addPool(admin)
  const padded = (mebibytes: number) => ({ ...V4, csv: '192.0.2.5'.padEnd(mebibytes * 2 ** 20) })
  expect(await admin.ok('POST', `${path}/import`, padded(2))).toMatchObject({ created: 1 })
  expect((await admin.invalid('POST', `${path}/import`, padded(9))).csv).toContain('8 MiB')
})
