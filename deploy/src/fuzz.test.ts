import { fuzz } from '@berth/contracts/fuzz'
import { expect } from 'vitest'
import { readS3Settings } from './buckets/s3-settings.ts'
import { parseXml } from './buckets/s3-xml.ts'
import { formatEnvironment, parseEnvironment } from './environments/environment.ts'
import { Refusal } from './refusal.ts'

const KEYS = { AWS_ACCESS_KEY_ID: 'id', AWS_SECRET_ACCESS_KEY: 'secret' }
const remotes = { ipam: { version: '1.4.0', hash: 'ab'.repeat(32) } }
const revision = { revision: 3, action: 'pin', at: '2026-01-31T12:00:00Z', by: 'ops', why: null }

fuzz({
  "an environment's file": {
    samples: [
      JSON.stringify({ remotes, previews: true, history: [{ ...revision, remotes }] }),
      '\uFEFF{ "remotes": { "admin": "bundled", }, /* none yet */ "history": [] }',
    ],
    read(text) {
      const { namedBundled: _, ...rest } = parseEnvironment('live', Buffer.from(text), 'live.json')
      return rest
    },
    write: (environment) => String(formatEnvironment(environment, environment.history)),
    cases: [['{ "remotes": {}, "history": {} }', null]],
    refusal: Refusal,
    runs: 500,
  },
  "a bucket's address": {
    samples: ['s3://my.bucket/berth/live/'],
    read: (address) => readS3Settings(address, KEYS),
    check: ({ prefix }) => expect(prefix).not.toMatch(/(^|\/)[./]/),
    write: ({ bucket, prefix }) => `s3://${bucket}/${prefix}`,
    refusal: Refusal,
  },
  "a bucket's endpoint": {
    samples: ['https://s3.example.com:9000/store/'],
    read: (BERTH_S3_ENDPOINT) => readS3Settings('s3://store', { ...KEYS, BERTH_S3_ENDPOINT }),
    check: ({ url }) => expect(url).toMatch(/^https?:\/\/[^?#]+$/),
    refusal: Refusal,
  },
  "a bucket's reply": {
    samples: ['<?xml version="1.0"?><Error><Code>NoSuchKey</Code><Key>a&amp;b</Key></Error>'],
    read: (text) => parseXml(Buffer.from(text), 'Error'),
    check: ({ name }) => expect(name).toBe('Error'),
  },
})
