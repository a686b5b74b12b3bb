/** The node's strictness, seen by a client that makes the mistakes which the driver avoids. */
import { expect, onTestFinished, test } from 'vitest'
import { startSimulatedNode } from './index.ts'
import { bareClient } from './testing/bare-client.ts'

const VM = '/nodes/simulated/qemu/100'

async function nodeWithVm() {
  const node = await startSimulatedNode({ directory: null, pace: 0 })
  onTestFinished(() => node.close())
  node.addMachine(100, {
    config: { net0: 'virtio=BC:24:11:00:00:01', scsi0: 'local-lvm:vm-100-disk-0,size=8G' },
  })

  return { node, ...bareClient(node) }
}

test('an unknown route gets 501', async () => {
  const { send } = await nodeWithVm()
  expect(await send('GET', '/teapots')).toMatchObject({ status: 501 })
})

test.each([
  'colour=red',
  'onboot=true',
  'cores=0',
  'memory=1.5',
  'name=under_score',
  'sshkeys=ssh-ed25519%2BAAAAC3Nza',
  'net0=virtio,tag%3D4095',
  'net0=virtio%3D01:00:00:00:00:01',
  'net0=virtio,speed%3D1',
  'ipconfig0=gw%3D192.0.2.1',
  'ipconfig0=ip%3D2001:db8::1/64',
  'delete=cores&cores=2',
])('%s gets 400, naming the parameter', async (form) => {
  const { send } = await nodeWithVm()
  const { status, reason, body } = await send('PUT', `${VM}/config`, form)
  expect([status, reason]).toEqual([400, 'Parameter verification failed.'])
  expect(Object.keys(body.errors)).toEqual([form.split('=')[0]])
})

test('values read back as oddly as on a real node', async () => {
  const { send } = await nodeWithVm()
  await send('PUT', `${VM}/config`, 'memory=1024&cores=2&cipassword=hunter22&net0=virtio')
  expect((await send('GET', `${VM}/config`)).body.data).toMatchObject({
    memory: '1024',
    cores: 2,
    cipassword: '**********',
    net0: expect.stringMatching(/^virtio=BC:24:11:(?!00:00:01)/),
  })
  expect((await send('GET', '/cluster/nextid')).body.data).toBe('101')
})

test('a stop that does not overrule a shutdown times out on its lock', async () => {
  const { node, send, exitStatusOf } = await nodeWithVm()
  node.editMachine(100, { status: 'running' })
  node.faults.holdNextTask('qmshutdown')
  await send('POST', `${VM}/status/shutdown`)
  expect(await exitStatusOf('POST', `${VM}/status/stop`)).toMatch("can't lock file")
})

test('a linked clone takes no storage', async () => {
  const { send } = await nodeWithVm()
  const reply = await send(
    'POST',
    '/nodes/simulated/qemu/9000/clone',
    'newid=101&storage=local-lvm',
  )
  expect(reply.reason).toMatch('not allowed for linked clones')
})
