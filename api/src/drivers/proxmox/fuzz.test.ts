import { fuzz } from '@berth/contracts/fuzz'
import * as v from 'valibot'
import { expect } from 'vitest'
import { DriverError } from '../driver.ts'
import { hardwareOn } from '../testing/rig.ts'
import { translateRule } from './adoption/rules.ts'
import { bootDevicesOf, discEdits } from './boot-devices.ts'
import { hardwareEdits } from './config-edits.ts'
import { failureIn, progressIn } from './download-log.ts'
import { StoredRules } from './firewall/node-rules.ts'
import { machineOf } from './lookup.ts'
import { describeWith, markerIn } from './marker.ts'
import { formatProperties, formatSize, parseProperties, parseSize } from './property-string.ts'
import { refusalOf } from './refusals.ts'
import { Config } from './replies.ts'
import { parseUpid } from './upid.ts'

const NOTES = describeWith({ installationId: 'a b', serverUuid: '4f-1c', vmid: 100 })
const CONFIG = JSON.stringify({
  boot: 'order=scsi0;ide0;net0',
  scsi0: 'local-lvm:vm-100-disk-0,discard=on,size=20G',
  ide0: 'local:iso/a.iso,media=cdrom',
  ide2: 'local-lvm:vm-100-cloudinit,media=cdrom',
  net0: 'virtio=BC:24:11:00:00:01,bridge=vmbr0,rate=12.5,tag=7',
  nameserver: '192.0.2.53 ::1',
  balloon: 1024,
})

function replied(schema: v.GenericSchema, text: string) {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text)
  return parsed.success ? parsed.output : null
}

fuzz({
  'a property string': {
    samples: ['local-lvm:vm-100-disk-0,discard=on,size=20G', 'order=scsi0;net0'],
    read: parseProperties,
    cases: [['=a=b', new Map([['', '=a=b']])]],
    write: formatProperties,
  },
  'a size': {
    samples: ['2.5G', '3584M', '512'],
    read: parseSize,
    write: formatSize,
    cases: [[`${'9'.repeat(20)}T`, null]],
  },
  'a task id': {
    samples: ['UPID:pve:0000FAF5:100000002:6A4A8EED:qmstart:100:berth@pve!panel:'],
    read: parseUpid,
    check: ({ node, user }, text) => expect(text.split(':')).toMatchObject({ 1: node, 7: user }),
  },
  'a marker': {
    samples: [NOTES, `> ${NOTES} paid`],
    read: (notes) => markerIn(notes.toWellFormed()),
    write: describeWith,
  },
  "a VM's configuration": {
    samples: [CONFIG],
    read(text) {
      const config = replied(Config, text)
      if (!config) return null
      const edits = [hardwareEdits(config, hardwareOn({ bridge: 'vmbr1' })), discEdits(config, [])]
      return { machine: machineOf(100, config), devices: bootDevicesOf(config), edits }
    },
    check: ({ edits }) =>
      expect(parseProperties(edits[0].net0 ?? 'bridge=vmbr1').get('bridge')).toBe('vmbr1'),
    refusal: DriverError,
    runs: 500,
  },
  "an operator's firewall rule": {
    samples: [
      { pos: 0, type: 'in', action: 'ACCEPT', macro: 'DNS', source: '+office,192.0.2.0/24' },
      { pos: '1', type: 'out', action: 'DROP', proto: 'tcp', dport: '80,8000:8100', enable: 1 },
    ].map((rule) => JSON.stringify([rule])),
    cases: ['macro', 'proto'].map((field) => [
      JSON.stringify([{ pos: 0, type: 'in', action: 'ACCEPT', [field]: 'constructor' }]),
      [expect.objectContaining({ equivalents: null })],
    ]),
    read: (text) =>
      replied(StoredRules, text)?.map((rule) =>
        translateRule(rule, 'net0', new Map([['+office', ['198.51.100.7']]])),
      ) ?? null,
    check(rules) {
      for (const { protocol } of rules.flatMap(({ equivalents }) => equivalents ?? [])) {
        expect(['any', 'tcp', 'udp', 'icmp']).toContain(protocol)
      }
    },
    runs: 500,
  },
  'a refusal': {
    samples: [JSON.stringify({ message: 'VM is locked (backup)\n', errors: { a: 'top-secret' } })],
    read: (text) =>
      refusalOf({ status: 500, reason: text, body: replied(v.unknown(), text) }, true, [
        'top-secret',
      ]),
    check({ message }) {
      expect(message).toMatch(/^\P{Cc}{1,600}$/u)
      expect(message).not.toContain('top-secret')
    },
  },
  "a download's progress": {
    samples: ['Length: 104857600 (100M)\n 32768K ,,,,,,,, ........ 64% 9.8M 4s'],
    read: (text) => progressIn(text.split('\n')),
    cases: [[`Length: ${'9'.repeat(400)}`, { receivedBytes: 0, totalBytes: null }]],
    check: ({ receivedBytes, totalBytes }) =>
      expect(receivedBytes).toBeLessThanOrEqual(totalBytes ?? Number.MAX_SAFE_INTEGER),
  },
  "a download's failure": {
    samples: ['download failed: exit code 8\nhttps://me:pw@example.com/a: ERROR 404: Not Found.'],
    read: (text) => failureIn(text.split('\n')[0], text.split('\n').slice(1)),
    check: ({ detail }) => expect(detail).not.toMatch(/https?:\/\/\S|\p{Cc}/u),
  },
})
