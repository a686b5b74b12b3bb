import { fuzz } from '@berth/contracts/fuzz'
import { expect } from 'vitest'
import { DriverError } from '../driver.ts'
import { domainsIn } from './domains.ts'
import { remoteFileIn } from './downloads/curl.ts'
import { imagesIn } from './images.ts'
import { markerOf } from './marker.ts'
import { hostMemoryIn } from './readings.ts'
import { refusalIn } from './refusals.ts'
import { runsIn } from './runs.ts'
import { readIsoFile, writeIso } from './seed/iso.ts'
import { hostKeyOf } from './shell/keys.ts'
import { fieldsIn, statsIn } from './virsh.ts'
import { element } from './xml.ts'

const SEED = writeIso('cidata', { 'berth.json': '{}', 'user-data': 'x' })
const FOLDER = { start: 20 * 2048, end: 20 * 2048 + 170 }

const haveVmids = (list) =>
  expect(list.filter(({ vmid }) => !(vmid >= 100 && vmid <= 999_999_999))).toEqual([])

fuzz({
  "virsh's fields": {
    samples: ['Name:           berth-100\nState:          shut off\n'],
    read: fieldsIn,
    write: (fields) => Array.from(fields, ([name, value]) => `${name}: ${value}\n`).join(''),
  },
  "virsh's statistics": {
    samples: ["Domain: 'a'\n  state.state=1\n  cpu.time=5\n\nDomain: 'b'\n  state.state=5\n"],
    read: statsIn,
    check(domains, text) {
      for (const [key, value] of [...domains.values()].flatMap((stats) => [...stats])) {
        expect(text).toContain(`  ${key}=${value}`)
      }
    },
  },
  'the list of domains': {
    samples: ['berth-100', 'web 1  '].map(
      (name) => `0b1f7c1e-5d0b-4c57-9a53-0d6a4f0e7b21 ${name}\n`,
    ),
    read: domainsIn,
    check: haveVmids,
  },
  'the list of images': {
    samples: ['9000-debian.qcow2/alpine.img/notes.txt/'],
    read: imagesIn,
    check: haveVmids,
  },
  'the list of runs': {
    samples: ['1767225600.5 26:901 a&amp;b.pid\n6f1c0c9e\n1767225660.25\n'],
    read: runsIn,
    cases: [['1767225600.5 26:901 a.pid\n', null]],
    refusal: DriverError,
  },
  "the host's memory": {
    samples: ['MemTotal:       16384 kB\nMemAvailable:    8192 kB\n'],
    read: hostMemoryIn,
    cases: [['MemTotal: lots\nMemAvailable: 8 kB\n', { totalBytes: 0, usedBytes: 0 }]],
    check: ({ usedBytes }) => expect(usedBytes).toBeGreaterThanOrEqual(0),
  },
  "a marker's VMID": {
    samples: ['100'],
    cases: [['1e2', null]],
    read: (vmid) => markerOf(element('berth:marker', { installation: 'a', server: 'b', vmid })),
  },
  "a script's refusal": {
    samples: ['\nBerth (busy): VM 100 is locked.\n', 'error: No space left on device\n'],
    read: refusalIn,
    cases: [['Berth (busy): a\0b\n', expect.objectContaining({ fault: 'busy', message: 'a b' })]],
    check: ({ message }) => expect(message).toMatch(/^\P{Cc}{1,700}$/u),
  },
  "curl's headers": {
    samples: [
      'HTTP/1.1 302 Found\r\n\r\nHTTP/2 200\r\ncontent-length: 512\r\ncontent-type: a/b; c\r\ncontent-disposition: attachment; filename="../a.iso"\r\n\r\n',
    ],
    read: remoteFileIn,
    check: ({ fileName }) => expect(fileName ?? '').not.toContain('/'),
  },
  "a seed's folder": {
    samples: [SEED.toString('latin1', FOLDER.start, FOLDER.end)],
    read(text) {
      const image = Buffer.concat([SEED])
      image.write(text, FOLDER.start, 'latin1')
      return readIsoFile(image, 'berth.json')
    },
  },
  "a host's key": {
    samples: [`\0\0\0\x0bssh-ed25519\0\0\0\x20${'k'.repeat(32)}`],
    read: (text) => hostKeyOf(Buffer.from(text, 'latin1')),
    cases: [['', expect.objectContaining({ type: '' })]],
    check: ({ type }) => expect(type).toMatch(/^[\w@.-]*$/),
  },
})
