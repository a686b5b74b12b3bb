import { X509Certificate } from 'node:crypto'
import { DAY } from '../durations.ts'
import type { State } from './state.ts'

const TEN_YEARS_MS = 10 * 365 * DAY

export async function makeCertificate(): Promise<State['certificate']> {
  // Loaded late: the library is large, and a node needs it once in its life.
  const { generate } = await import('selfsigned')
  const made = await generate([{ name: 'commonName', value: 'Berth simulated node' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    notAfterDate: new Date(Date.now() + TEN_YEARS_MS),
    extensions: [{ name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] }],
  })
  return { cert: made.cert, key: made.private }
}

export function fingerprintOf({ cert }: State['certificate']): string {
  return new X509Certificate(cert).fingerprint256
}
