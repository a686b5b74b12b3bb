import { expect, test } from 'vitest'
import { expectFault, GIB, refTo } from '../testing/rig.ts'
import { describeWith } from './marker.ts'
import { answering, startStubNode } from './testing/stub-node.ts'

const TASK = 'UPID:pve:00000001:00000001:00000001:qmstart:100:root@pam!panel:'

test.each([
  [200, '<html>Sign in</html>', 'refused', 'outcome_unknown'],
  [200, '', 'refused', 'outcome_unknown'],
  [302, '', 'refused', 'refused'],
  [500, 'null', 'refused', 'refused'],
  [502, '<html>Bad gateway</html>', 'unreachable', 'outcome_unknown'],
  [503, '', 'unreachable', 'unreachable'],
  [599, '', 'unreachable', 'outcome_unknown'],
] as const)('%i with "%s" makes a read %s and a write %s', async (status, body, read, write) => {
  let requests = 0
  const { driver } = await startStubNode((_, response) => {
    requests++
    response.writeHead(status, { location: '/elsewhere' }).end(body)
  })
  await expectFault(driver.identify(), read)
  await expectFault(driver.cancelTask(TASK), write)
  expect(requests).toBe(2)
})

test('an endless reply is cut off', async () => {
  const { driver } = await startStubNode((_, response) => {
    const more = () => response.write(Buffer.alloc(2 ** 20, ' '))
    response.on('drain', more)
    more()
  })
  await expectFault(driver.survey(), 'refused', 'larger than 16 MiB')
})

test('a reply that stalls halfway ends at the deadline', async () => {
  const { driverWith } = await startStubNode((_, response) => response.write('{"data":'))
  await expectFault(driverWith({ deadlineMs: 300 }).survey(), 'unreachable', '300 ms')
})

test('a long error is quoted on one short line', async () => {
  const { driver } = await startStubNode((_, response) => {
    response.writeHead(500).end(JSON.stringify({ message: 'line\u001b\n'.repeat(10_000) }))
  })
  await expect(driver.identify()).rejects.toThrow(/^[ -~]{100,600}$/)
})

test('a token that cannot be a header is denied without being shown', async () => {
  const { driverWith } = await startStubNode(answering({}))
  await expect(driverWith({ secret: 'top\r\nsecret' }).identify()).rejects.toMatchObject({
    fault: 'denied',
    message: 'The API token has a space or a character outside ASCII.',
  })
})

test('a stored task id that is not one is refused', async () => {
  const { driver } = await startStubNode(answering({}))
  await expectFault(driver.taskStatus('../../version'), 'refused', 'not the id of a Proxmox task')
})

test("containers and a dead node's VMs take up their VMIDs, without readings", async () => {
  const { driver } = await startStubNode(
    answering({
      '/resources': [
        { type: 'qemu', vmid: '100', node: 'pve2', status: 'running' },
        { type: 'lxc', vmid: 101, node: 'pve', status: 'running' },
        { type: 'node', node: 'pve2', status: 'offline' },
      ],
    }),
  )
  expect(await driver.survey()).toEqual({
    hosts: [{ name: 'pve2', online: false, cores: null, cpuUsed: 0, memoryUsed: 0 }],
    machines: [
      { vmid: 100, reading: null },
      { vmid: 101, reading: null },
    ],
    outlines: new Map(),
  })
})

test('a resize that answers with no task is done', async () => {
  const machine = refTo(100)
  const config = { description: describeWith(machine.marker), scsi0: 'zfs:vm-100-disk-0,size=2G' }
  const { driver } = await startStubNode(answering({ '/config': config, '/resize': null }))
  expect(await driver.growDisk(machine, 4 * GIB)).toBeNull()
})

test("the task found is this token's newest, in whatever order they are listed", async () => {
  const upid = (ticks: string, user: string) =>
    `UPID:pve:00000001:${ticks}:6A4A8EED:qmstart:100:${user}:`
  const listed = [
    upid('FFFFFFF0', 'root@pam!panel'),
    upid('100000002', 'root@pam'),
    upid('100000001', 'root@pam!panel'),
    upid('FFFFFFF1', 'root@pam!panel'),
  ]
  const { driver } = await startStubNode(
    answering({ '/tasks': listed.map((id) => ({ upid: id })) }),
  )
  expect(await driver.findTask('start', 100, new Date(0))).toBe(listed[2])
})
