import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { writeFile } from 'node:fs/promises'
import { createServer } from 'node:net'
import { networkInterfaces } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { createServer as createTlsServer } from 'node:tls'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { ownFolder } from '../../testing/own-folder.ts'
import { expectFault } from '../testing/rig.ts'
import { readCertificate } from './index.ts'
import { proxmoxRig } from './testing/rig.ts'
import { answering, listenDuringTest, startStubNode } from './testing/stub-node.ts'

const VERSION = answering({ '/version': { version: '9.0.3' } })
const IDENTITY = { version: '9.0.3', simulated: false }
const hasIpv6 = Object.values(networkInterfaces()).some((addresses) =>
  addresses?.some(({ address }) => address === '::1'),
)

test('a certificate is read without a request', async () => {
  const { node } = await proxmoxRig()
  expect(await readCertificate(node.host, node.port, 20_000)).toEqual({
    fingerprint: node.fingerprint,
    subject: 'CN=Berth simulated node',
    issuer: 'CN=Berth simulated node',
    expiresAt: expect.any(Date),
    trusted: false,
  })
  expect(node.fingerprint).toMatch(/^([\dA-F]{2}:){31}[\dA-F]{2}$/)
  expect(node.requests).toEqual([])
})

test.each([
  ['a wrong pin', `${'AB:'.repeat(31)}AB`, 'not the pinned one'],
  ['an empty pin', '', 'not the pinned one'],
  ['no pin and no authority', null, 'not trusted'],
])('with %s, not one byte is sent', async (_, fingerprint, why) => {
  const { certificate, driverWith } = await startStubNode(VERSION)
  const server = createTlsServer(certificate)
  const received = new Promise((resolve) => {
    server.on('secureConnection', (socket) => resolve(text(socket).catch(() => '')))
    server.on('tlsClientError', () => resolve(''))
  })
  const port = await listenDuringTest(server)
  await expectFault(driverWith({ port, fingerprint }).identify(), 'certificate', why)
  expect(await received).toBe('')
})

test('a pin works in lower case and without colons, on every new connection', async () => {
  const { connection, driverWith } = await startStubNode((request, response) => {
    VERSION(request, response.setHeader('connection', 'close'))
  })
  const driver = driverWith({
    fingerprint: connection.fingerprint?.replaceAll(':', '').toLowerCase(),
  })
  for (let round = 0; round < 3; round++) expect(await driver.identify()).toEqual(IDENTITY)
})

test.skipIf(!hasIpv6).each(['::1', '[::1]'])('the host may be %s', async (host) => {
  const { connection, driverWith } = await startStubNode(VERSION, '::1')
  expect(await driverWith({ host }).identify()).toEqual(IDENTITY)
  const { fingerprint } = await readCertificate(host, connection.port, 20_000)
  expect(fingerprint).toBe(connection.fingerprint)
})

test("without a pin, an authority's certificate counts only for the host it names", async () => {
  const { certificate, connection } = await startStubNode(VERSION)
  const directory = ownFolder()
  const authority = join(directory, 'authority.pem')
  await writeFile(authority, certificate.cert)

  const script = join(import.meta.dirname, 'testing/identify-unpinned.ts')
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--import', 'tsx', script, JSON.stringify(connection), '127.0.0.1', 'localhost'],
    { env: { ...process.env, NODE_EXTRA_CA_CERTS: authority } },
  )
  expect(JSON.parse(stdout)).toEqual([
    { trusted: true, answer: IDENTITY },
    { trusted: false, answer: 'certificate' },
  ])
})

test('a port that stays silent, or does not speak TLS, is unreachable', async () => {
  const silent = await listenDuringTest(createServer())
  await expectFault(readCertificate('127.0.0.1', silent, 50), 'unreachable', '50 ms')
  const plain = await listenDuringTest(createServer((socket) => socket.end('HTTP/1.1 400\r\n\r\n')))
  await expectFault(readCertificate('127.0.0.1', plain, 20_000), 'unreachable')
})

test('a write that never got a connection was not sent', async () => {
  const { driverWith } = await startStubNode(VERSION)
  const port = await listenDuringTest(createServer())
  const task = 'UPID:pve:00000001:00000001:00000001:qmstart:100:root@pam!panel:'
  await expectFault(driverWith({ port, deadlineMs: 50 }).cancelTask(task), 'unreachable')
})

test('closing ends a handshake', async () => {
  const { driverWith } = await startStubNode(VERSION)
  const silent = createServer()
  const driver = driverWith({ port: await listenDuringTest(silent), deadlineMs: 600_000 })
  const failing = expectFault(driver.identify(), 'unreachable')
  const [socket] = await once(silent, 'connection')
  const hungUp = new Promise((resolve) => socket.resume().on('close', resolve))
  await driver.close()
  await Promise.all([failing, hungUp])
})
