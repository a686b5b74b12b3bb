import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import type { Checksum } from '../../downloads.ts'
import type { Driver, TaskId } from '../../driver.ts'
import { driverFor, endOf, fillPool, PATIENCE, POOLS } from '../testing/blank-machines.ts'
import { lacksLab, useLab } from '../testing/lab.ts'

const ISO = Buffer.alloc(2 ** 20, 'iso')
const SECRET = 'hunter2'

describe.skipIf(lacksLab)("a libvirt node's downloads", { timeout: 120_000 }, () => {
  const lab = useLab()
  const node = () => lab().nodes[0]
  const stored = () => node().run(`ls -A ${POOLS}/isos`)
  const discNamed = (fileName: string) => ({ storage: 'isos', fileName })

  /** Gives the server's address, with a login. */
  async function serve(answer: (request: IncomingMessage, response: ServerResponse) => unknown) {
    const server = createServer(answer).listen(0, lab().hostAddress)
    await once(server, 'listening')
    onTestFinished(() => server.close().closeAllConnections())
    return `http://me:${SECRET}@${lab().hostAddress}:${server.address().port}`
  }

  async function ending(driver: Driver, task: TaskId) {
    await endOf(node(), task)
    return driver.downloads.status(task)
  }

  async function download(driver: Driver, link: string, name: string, checksum?: Checksum) {
    return ending(driver, await driver.downloads.start(link, discNamed(name), checksum ?? null))
  }

  test('show progress, keep the link to themselves, and leave nothing when cancelled', async () => {
    const driver = driverFor(node())
    const site = await serve(({ url }, response) =>
      url === '/slow.iso'
        ? response.writeHead(302, { location: `/signed?key=${SECRET}` }).end('Moved')
        : response.writeHead(200, { 'content-length': 2 * ISO.length }).write(ISO),
    )
    const task = await driver.downloads.start(`${site}/slow.iso`, discNamed('slow.iso'), null)
    await vi.waitFor(async () => {
      const status = await driver.downloads.status(task)
      expect(status).toMatchObject({ state: 'running', totalBytes: 2 * ISO.length })
      expect(status.receivedBytes).toBeGreaterThan(ISO.length / 2)
    }, PATIENCE)
    expect(await driver.media.listDiscs('isos')).toEqual([])
    const visible =
      await node().run(`cat /proc/[0-9]*/cmdline /proc/[0-9]*/environ 2>/dev/null || true
      grep -r '' /var/lib/berth/tasks /tmp`)
    expect(visible).toContain('--globoff')
    expect(visible).not.toContain(SECRET)

    await driver.cancelTask(task)
    expect(await ending(driver, task)).toMatchObject({ state: 'failed' })
    expect(await stored()).toBe('')
  })

  test('take links and names as text, and a matching file that is there as done', async () => {
    const driver = driverFor(node())
    const requests = []
    const site = await serve(({ url, headers }, response) => {
      requests.push([url, atob(headers.authorization.split(' ')[1])])
      const disposition = 'attachment; filename="../real name.iso"'
      response.setHeader('content-disposition', disposition).setHeader('content-type', 'a/b; c=d')
      response.end(ISO)
    })
    const link = `${site}/[1-3].iso?{a,b}\\t$(c)"\noutput=/tmp/taken`
    const name = "-o #1 $(a) 'b' *.iso"
    const digest = createHash('sha384').update(ISO).digest('hex')
    expect(await driver.downloads.probe(link)).toEqual({
      fileName: 'real name.iso',
      bytes: ISO.length,
      mediaType: 'a/b',
    })
    for (const _ of ['fetched', 'found']) {
      const status = await download(driver, link, name, { algorithm: 'sha384', digest })
      expect(status).toEqual({ state: 'succeeded' })
    }
    const request = ['/[1-3].iso?{a,b}\\t$(c)%22output=/tmp/taken', `me:${SECRET}`]
    expect(requests).toEqual([request, request])
    expect(await stored()).toBe(`${name}\n`)
    await driver.downloads.remove(discNamed(name))
  })

  test('never overwrite a file that took the name meanwhile', async () => {
    const file = `${POOLS}/isos/late.iso`
    const site = await serve((_, response) =>
      node()
        .run(`echo theirs >${file}`)
        .then(() => response.end(ISO)),
    )
    const status = await download(driverFor(node()), site, 'late.iso')
    expect(status).toMatchObject({ failure: 'file_exists' })
    expect(await node().run(`cat ${file}; rm ${file}`)).toBe('theirs\n')
    expect(await stored()).toBe('')
  })

  test('name a bad answer or a full pool, and follow no link but an HTTP one', async () => {
    const driver = driverFor(node())
    await node().run('echo private >/tmp/private.iso')
    const answers = {
      '/missing': (response) => response.writeHead(404).end(),
      '/choices': (response) => response.writeHead(300).end('Not a file'),
      '/local': (response) =>
        response.writeHead(302, { location: 'file:///tmp/private.iso' }).end(),
      '/whole': (response) => response.end(ISO),
    }
    const site = await serve(({ url }, response) => answers[url](response))
    for (const [path, words] of [
      ['/missing', '404'],
      ['/choices', 'no file'],
      ['/local', 'Protocol "file"'],
    ]) {
      await expect(driver.downloads.probe(site + path)).rejects.toThrow(words)
      expect(await download(driver, site + path, 'bad.iso')).toMatchObject({
        failure: 'link_unreachable',
        detail: expect.stringContaining(words),
      })
    }
    await expect(download(driver, 'file:///tmp/private.iso', 'a.iso')).rejects.toThrow('Only HTTP')

    await fillPool(node(), 'isos', 256)
    const status = await download(driver, `${site}/whole`, 'large.iso')
    expect(status).toMatchObject({ failure: 'storage_full' })
    expect(await stored()).toBe('')
  })
})
