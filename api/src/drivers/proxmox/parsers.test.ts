import { seeded } from '@berth/contracts/fuzz'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { bootDiskOf, editAdapter, hasCloudInitDrive, macAddressOf } from './devices.ts'
import { describeWith, markerIn } from './marker.ts'
import { formatProperties, formatSize, parseProperties, parseSize } from './property-string.ts'
import { quote } from './refusals.ts'
import { parseUpid } from './upid.ts'

const holds = (property: fc.IProperty<unknown>) => fc.assert(property, seeded())

const word = fc.stringMatching(/^[a-z][a-z\d_-]{0,8}$/)
const anyText = fc.string({ unit: 'binary' })
const marker = fc.record({
  installationId: fc.oneof(fc.uuid(), fc.string({ unit: 'grapheme', minLength: 1 })),
  serverUuid: fc.uuid(),
  vmid: fc.integer({ min: 100, max: 999_999_999 }),
})

describe('the marker', () => {
  test('is found among any notes, also when it was pasted twice', () => {
    holds(
      fc.property(marker, fc.array(anyText, { minLength: 2, maxLength: 3 }), (own, notes) => {
        expect(markerIn(notes.join(describeWith(own)))).toEqual(own)
      }),
    )
  })

  test('counts as none beside a different one, or when it is cut short', () => {
    holds(
      fc.property(marker, fc.nat(), (own, cut) => {
        const text = describeWith(own)
        expect(markerIn(text + describeWith({ ...own, serverUuid: 'other' }))).toBeNull()
        expect(markerIn(text.slice(0, cut % text.length))).toBeNull()
      }),
    )
  })
})

describe('property strings', () => {
  test('read back as they were written', () => {
    const pair = fc.tuple(word, fc.stringMatching(/^[^,]*$/))
    const pairs = fc.uniqueArray(pair, { selector: ([key]) => key })
    holds(
      fc.property(fc.stringMatching(/^[^,=]+$/), pairs, (first, rest) => {
        const properties = [['', first], ...rest]
        expect([...parseProperties(formatProperties(properties))]).toEqual(properties)
      }),
    )
  })

  test('sizes read back exactly', () => {
    holds(
      fc.property(fc.nat(4096), fc.nat(4), (amount, power) => {
        expect(parseSize(formatSize(amount * 1024 ** power))).toBe(amount * 1024 ** power)
      }),
    )
    expect(['2.5G', '2252M', '', '4 G', '-1G'].map(parseSize)).toEqual([
      2.5 * 2 ** 30,
      2252 * 2 ** 20,
      null,
      null,
      null,
    ])
  })

  test('an adapter edit changes nothing that it was not asked to', () => {
    const starts = ['virtio=BC:24:11:00:00:01', 'model=e1000,macaddr=BC:24:11:00:00:01']
    const settings = fc.shuffledSubarray([
      'mtu=1400',
      'tag=30',
      'firewall=1',
      'trunks=1;2',
      'bridge=b',
    ])
    const vlans = fc.option(fc.integer({ min: 1, max: 4094 }))
    const macs = fc.constantFrom(null, '02:00:00:00:00:aa')
    holds(
      fc.property(
        fc.constantFrom(...starts),
        settings,
        vlans,
        macs,
        (start, rest, vlan, macAddress) => {
          const edited = editAdapter([start, ...rest].join(), { bridge: 'vmbr0', vlan, macAddress })
          const expected = [
            ...start.replace('BC:24:11:00:00:01', macAddress?.toUpperCase() ?? '$&').split(','),
            ...rest.filter((part) => part !== 'bridge=b' && !(vlan && part === 'tag=30')),
            ...(vlan ? [`tag=${vlan}`] : []),
            'bridge=vmbr0',
          ]
          expect(edited.split(',').sort()).toEqual(expected.sort())
          expect(macAddressOf(edited)).toBe(macAddress ?? 'bc:24:11:00:00:01')
        },
      ),
    )
  })
})

test.each([
  ['local-lvm:vm-100-cloudinit,media=cdrom', true],
  ['local:100/vm-100-cloudinit.qcow2,media=cdrom,size=4M', true],
  ['file=ceph:vm-100-cloudinit', true],
  ['local:iso/ubuntu-cloudinit.iso,media=cdrom', false],
  ['local:iso/cloudinit.iso,media=cdrom', false],
])('the drive %s is never the boot disk; cloud-init: %s', (ide0, isCloudInit) => {
  expect(hasCloudInitDrive({ ide0 })).toBe(isCloudInit)
  expect(bootDiskOf({ ide0, scsihw: 'virtio-scsi-pci', boot: 'order=ide0' })).toBeNull()
})

test('a task id gives back its fields, and a damaged one nothing', () => {
  const hex = (value: number) => value.toString(16).toUpperCase().padStart(8, '0')
  const upidFields = fc.record({
    node: word,
    startTicks: fc.integer({ min: 0, max: 2 ** 36 - 1 }),
    startSeconds: fc.nat(),
    type: word,
    subject: fc.constantFrom('', '100', 'local@100'),
    user: fc.constantFrom('root@pam', 'berth@pve!panel'),
  })
  holds(
    fc.property(upidFields, fc.nat(), (fields, cut) => {
      const { node, startTicks, startSeconds, type, subject, user } = fields
      const upid = `UPID:${node}:0000FAF5:${hex(startTicks)}:${hex(startSeconds)}:${type}:${subject}:${user}:`
      expect(parseUpid(upid)).toEqual(fields)
      expect(parseUpid(upid.slice(0, cut % upid.length))).toBeNull()
    }),
  )
})

test('a quotation never holds the secret', () => {
  holds(
    fc.property(anyText, fc.stringMatching(/^[!-~]{9,40}$/), anyText, (before, secret, after) => {
      expect(quote(before + secret + after, [secret])).not.toContain(secret)
    }),
  )
})
