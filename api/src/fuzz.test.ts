/** What operators, customers and other programs send. The drivers and the import have their own. */
import { readFileSync } from 'node:fs'
import { isIP } from 'node:net'
import { svgText } from '@berth/contracts'
import { fuzz, through } from '@berth/contracts/fuzz'
import { InvalidArgumentError } from 'commander'
import { expect } from 'vitest'
import { side, wantedPin } from './commands/remotes/arguments.ts'
import { readConfig } from './config.ts'
import { makeKeyPair, publicKeyOf } from './drivers/libvirt/shell/keys.ts'
import { DAY } from './durations.ts'
import { describeClient } from './features/account/user-agent.ts'
import { idempotencyKeyOf } from './features/idempotency/header.ts'
import { readAddressFile } from './features/ipam/csv/read-file.ts'
import { faultIn } from './features/ipam/entry.ts'
import { sender, smtpUrl } from './features/mail/settings.ts'
import { suggestTemplates } from './features/node-setup/suggestions.ts'
import { readPrivateKey } from './features/nodes/pasted-key.ts'
import { cleanSvg } from './features/settings/svg/clean.ts'
import { partsOf, plainTextOf } from './features/tokens/plain-text.ts'
import { stepOf } from './features/two-factor/totp.ts'
import { quietAfter } from './features/webhooks/schedule.ts'
import { readGatewayConfig } from './gateway/config.ts'
import { PROXMOX_DIALECTS } from './gateway/dialects.ts'
import { Refusal } from './http/refusals.ts'
import { StartupError } from './startup-error.ts'

const SVG_SAMPLES = ['inkscape', 'illustrator', 'figma', 'sketch'].map((editor) =>
  readFileSync(new URL(`features/settings/svg/testing/${editor}.svg`, import.meta.url), 'utf8'),
)

const variablesIn = (file: string) =>
  Object.fromEntries(file.split('\n').map((line) => line.split(/=(.*)/s, 2)))

fuzz({
  "the panel's settings": {
    samples: [
      'BERTH_URL=https://panel.example.com:8443/\nBERTH_REMOTES_URL=https://cdn.example.com:1/a%20b',
      'BERTH_TRUSTED_PROXIES=10.0.0.0/8, ::1\nBERTH_WEBHOOK_SUBNETS=fd00::/8\nBERTH_PORT=80',
    ],
    read: (text) => readConfig(variablesIn(text)),
    check({ trustedProxies, webhookSubnets }) {
      for (const subnet of [...trustedProxies, ...webhookSubnets]) {
        expect(isIP(subnet.replace(/\/\d+$/, ''))).not.toBe(0)
      }
    },
    refusal: StartupError,
  },
  "a coterm's settings": {
    samples: [`BERTH_URL=https://a.example\nCOTERM_TOKEN='${'i'.repeat(16)}|${'t'.repeat(64)}'`],
    read: (text) => readGatewayConfig(variablesIn(text)),
    check: ({ tokenId, token }) => expect([tokenId.length, token.length]).toEqual([16, 64]),
    refusal: StartupError,
  },
  'an SMTP URL': {
    samples: ['smtp://me%40a:p%2Fw@mail.example.com:587', 'smtps://[2001:db8::25]/'],
    read: through(smtpUrl),
    cases: [['smtp://mail.example.com:0', null]],
    check({ host, port }) {
      expect(host).toMatch(/^[^\s%]+$/)
      expect(port).toBeGreaterThan(0)
    },
  },
  'a sender': {
    samples: ['"Example, Cloud" <panel@example.com>', 'panel@example.com (Berth)'],
    read: through(sender),
    check: ({ name, address }) => expect(`${name}|${address}`).toMatch(/^\P{Cc}*\|\S+@\S+$/u),
  },
  'a pin on the command line': {
    samples: ['ipam@v1.4.0-rc.1', 'IPAM@latest'],
    read: wantedPin,
    write: ({ name, version }) => `${name}@${version}`,
    refusal: InvalidArgumentError,
  },
  'a side to compare': {
    samples: ['production@12', './pins.json'],
    read: side,
    refusal: InvalidArgumentError,
  },
  'a file of addresses': {
    samples: [
      'address,prefix,gateway,mac,note\r\n192.0.2.10,24,192.0.2.1,bc:24:11:00:00:01,"a, ""b"""\r\n',
      'sep=;\nIP;Netzmaske;Gateway\n="192.0.2.11";255.255.255.0;192.0.2.1\n',
      '2001:db8:1::/64\tfe80::1\n2001:db8:2::5/80\tfe80::1',
    ],
    read: (csv) => readAddressFile({ csv, cidr: null, gateway: null }),
    check({ entries, problems }) {
      expect(entries.filter(faultIn)).toEqual([])
      const rows = [...entries, ...problems].map(({ row }) => row)
      expect(new Set(rows).size).toBe(rows.length)
    },
    refusal: Refusal,
    runs: 400,
  },
  'an SVG image': {
    samples: SVG_SAMPLES,
    read(markup) {
      if (through(svgText())(markup) === null) return null
      const { svg = null, problem = 'Line 1: ' } = cleanSvg(markup)
      expect(problem).toMatch(/^Line \d+: /)
      return svg
    },
    write: String,
    runs: 400,
  },
  'a private key': {
    samples: [makeKeyPair().privateKey],
    read: readPrivateKey,
    check: (key) => expect(publicKeyOf(key)).not.toBeNull(),
    write: String,
    refusal: Refusal,
  },
  "a template's name": {
    samples: ['ubuntu-2404-cloudinit-amd64', 'tpl.bookworm', 'win2022'],
    cases: [[' ', [100, 101].map((vmid) => expect.objectContaining({ name: `Template ${vmid}` }))]],
    read: (name) => suggestTemplates([100, 101].map((vmid) => ({ vmid, name, loginUser: null }))),
    check([first, second]) {
      expect(first.name).not.toBe(second.name)
      for (const { name } of [first, second]) expect(name).toMatch(/^\S.{0,39}$/s)
    },
  },
  'an API token': { samples: [`12|${'aB3d'.repeat(10)}`], read: partsOf, write: plainTextOf },
  "an authenticator's code": {
    samples: ['287 082', '２８７-０８２'],
    // The first case of RFC 6238.
    read: (code) => stepOf('GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ', code, 59_000),
    check: (_, code) => expect(code.normalize('NFKC').replace(/\D/g, '')).toBe('287082'),
  },
  'an Idempotency-Key': {
    samples: ['"order-17"'],
    read: (key) => idempotencyKeyOf({ headers: { 'idempotency-key': key } }),
    check: (key) => expect(key).toMatch(/^.{1,255}$/s),
    refusal: Refusal,
  },
  'a user agent': {
    samples: ['Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0', 'curl/8.5'],
    read: describeClient,
    check: ({ browser }) => expect(browser ?? '').toMatch(/^.{0,40}$/s),
  },
  "a webhook's Retry-After": {
    samples: ['120', 'Thu, 01 Jan 2026 00:02:00 GMT'],
    read: (retryAfter) => quietAfter({ status: 429, retryAfter }, 5000, Date.UTC(2026, 0)),
    check: (quietMs) => expect(quietMs > 0 && quietMs <= DAY).toBe(true),
  },
  "a frame of Proxmox's terminal page": {
    samples: ['0:3:ls\r', '1:132:43:', '2'],
    async read(text) {
      const calls = []
      const note = async (...values) => void calls.push(values)
      const frame = Buffer.from(text)
      const delivery = PROXMOX_DIALECTS.xtermjs.deliver({ write: note, resize: note }, frame)
      return delivery && calls
    },
    check(calls, text) {
      for (const [first, rows] of calls) {
        if (rows === undefined) expect(first).toEqual(Buffer.from(text.replace(/^0:\d+:/, '')))
        else expect(text.split(':').map(Number)).toEqual([1, first, rows, 0])
      }
    },
  },
})
