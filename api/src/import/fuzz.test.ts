import { fuzz } from '@berth/contracts/fuzz'
import { Refusal } from '@berth/deploy'
import * as v from 'valibot'
import { expect } from 'vitest'
import { StartupError } from '../startup-error.ts'
import { parseAccessFile } from './access-file.ts'
import * as entities from './convoy/entities.ts'
import { originOf, tokenIn } from './convoy/input.ts'
import { fitName } from './records/names.ts'

const SECRET = '6f1c0c9e'
const ACCESS = { token_id: 'berth@pve!panel', secret: SECRET, templates: { Debian: 9000 } }
const SERVER = {
  internal_id: 7,
  uuid: '0b1f7c1e-5d0b-4c57-9a53-0d6a4f0e7b21',
  user_id: 1,
  node_id: '2',
  vmid: 100,
  name: 'web-1',
  hostname: 'web-1.example.com',
  usages: { bandwidth: 5 },
  limits: { cpu: 2, memory: 2 ** 30, disk: 2 ** 34, snapshots: null, backups: 1, bandwidth: null },
}

fuzz({
  "Convoy's address": {
    samples: ['https://panel.example.com/admin', 'panel.example.com:8443', 'http://127.0.0.1'],
    read: (typed) => originOf(typed, {}),
    cases: [['https://panel.example.com`/admin', null]],
    check: (origin) => expect(origin).toMatch(/^https:\/\/[^/@]+$|^http:\/\/127(\.\d+){3}(:\d+)?$/),
    write: String,
    refusal: StartupError,
  },
  "Convoy's token": {
    samples: ['7|AbC', 'Authorization: Bearer "7|AbC"'],
    read: tokenIn,
    write: String,
    refusal: StartupError,
  },
  "one of Convoy's servers": {
    samples: [JSON.stringify(SERVER)],
    read(text) {
      const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), entities.server), text)
      return parsed.success ? parsed.output : null
    },
    check: ({ name, hostname }) => expect(name + hostname).not.toMatch(/[\0\p{Cs}]/u),
  },
  'a name that must fit': {
    samples: ['A rather long name for a server 😀 in Convoy'],
    read: (name) => fitName(name, 40, (taken) => !taken.endsWith('(2)')).name,
    check: (name) => expect(name).toMatch(/^\P{Cc}{1,36} \(2\)$/u),
  },
  'the file of nodes': {
    samples: [
      JSON.stringify({ pve1: ACCESS }),
      `// Keep it safe\n{ "2": ${JSON.stringify(ACCESS)}, }`,
    ],
    read: (text) => parseAccessFile(Buffer.from(text), 'nodes.json'),
    refusal: Refusal,
  },
})
