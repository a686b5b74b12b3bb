import { resolve } from 'node:path'
import { expect, test } from 'vitest'
import { Refusal } from '../refusal.ts'
import { openBucket } from './open.ts'
import { readS3Settings } from './s3-settings.ts'

const KEYS = { AWS_ACCESS_KEY_ID: 'id', AWS_SECRET_ACCESS_KEY: 'hush' }

test.each([
  ['s3://releases', 's3://releases'],
  ['s3://releases/', 's3://releases'],
  [' S3://Releases//Berth/eu/ \r\n', 's3://releases/Berth/eu'],
  ['ｓ３：／／releases／berth', 's3://releases/berth'],
  [' my store/ ', resolve('my store')],
])('%j is the store %s', (typed, address) => {
  expect(openBucket(typed, KEYS).address).toBe(address)
})

test.each([
  ['releases', {}, 'https://releases.s3.us-east-1.amazonaws.com'],
  ['releases', { BERTH_S3_ENDPOINT: ' ' }, 'https://releases.s3.us-east-1.amazonaws.com'],
  ['releases', { BERTH_S3_REGION: ' EU-West-1 ' }, 'https://releases.s3.eu-west-1.amazonaws.com'],
  ['a.b', { BERTH_S3_REGION: 'cn-north-1' }, 'https://s3.cn-north-1.amazonaws.com.cn/a.b'],
  ['releases', { BERTH_S3_ENDPOINT: ' HTTP://S3.test:9000// ' }, 'http://s3.test:9000/releases'],
  ['releases', { BERTH_S3_ENDPOINT: 'https://s3.test/v1' }, 'https://s3.test/v1/releases'],
  ['releases', { BERTH_S3_ENDPOINT: 'https://s3.test/releases/' }, 'https://s3.test/releases'],
])('the bucket %s with %j is at %s', (bucket, variables, url) => {
  expect(readS3Settings(`s3://${bucket}`, { ...KEYS, ...variables }).url).toBe(url)
})

test('keys lose the space around them, and an empty token is none', () => {
  const pasted = { AWS_ACCESS_KEY_ID: ' id', AWS_SECRET_ACCESS_KEY: 'hush\r\n' }
  expect(readS3Settings('s3://releases', { ...pasted, AWS_SESSION_TOKEN: '' }).keys).toEqual({
    accessKeyId: 'id',
    secretAccessKey: 'hush',
  })
})

test.each([
  ['https://id:hush@s3.test/releases', {}, /^BERTH_STORE .* web address.* BERTH_S3_ENDPOINT/],
  ['gs://releases', {}, /^BERTH_STORE .* must be a folder, or s3:/],
  ['"s3://releases"', {}, /^BERTH_STORE .* must be a folder, or s3:/],
  [' ', {}, /^BERTH_STORE .* must be a folder, or s3:/],
  ['s3:/releases', {}, /^BERTH_STORE .* must be s3:\/\/bucket/],
  ['s3://', {}, /^BERTH_STORE .* must be s3:\/\/bucket/],
  ['s3://s3.test:9000/releases', {}, /address goes in BERTH_S3_ENDPOINT/],
  ['s3://id:hush/hush@releases', {}, /^BERTH_STORE .* must not hold keys/],
  ['s3://releases/../other', {}, /^The prefix in BERTH_STORE/],
  ['s3://releases/berth?secret=hush', {}, /^The prefix in BERTH_STORE/],
  ['s3://releases', { BERTH_S3_ENDPOINT: 's3.test:9000' }, /^BERTH_S3_ENDPOINT must/],
  ['s3://releases', { BERTH_S3_ENDPOINT: 'https://id:hush@s3.test' }, /^BERTH_S3_ENDPOINT must/],
  ['s3://releases', { BERTH_S3_REGION: 'EU (Frankfurt)' }, /^BERTH_S3_REGION must/],
  ['s3://releases', { AWS_ACCESS_KEY_ID: undefined }, /^AWS_ACCESS_KEY_ID is not set/],
  ['s3://releases', { AWS_SECRET_ACCESS_KEY: ' ' }, /^AWS_SECRET_ACCESS_KEY is not set/],
  ['s3://releases', { AWS_SESSION_TOKEN: 'hush\nhush' }, /^AWS_SESSION_TOKEN holds a line break/],
])('%j with %j is refused by name, and no secret is repeated', (address, variables, message) => {
  const open = () => openBucket(address, { ...KEYS, ...variables })
  expect(open).toThrow(Refusal)
  expect(open).toThrow(message)
  expect(open).not.toThrow('hush')
})
