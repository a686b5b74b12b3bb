/** `npm run lab -- --prove`: what only a guest with real cloud-init and a guest agent can show. */

import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import {
  addAccountSshKeys,
  type AdminServer,
  createServer,
  getAdminServer,
  GIB,
  listNodes,
  listSnapshots,
  listTemplateGroups,
  listUsers,
  renameServer,
  setServerPassword,
  setServerState,
  takeSnapshot,
  updateServerBuild,
} from '@berth/contracts'
import { MINUTE } from '../durations.ts'
import type { Caller } from '../harness/caller.ts'
import { DEBIAN_GUEST } from './images.ts'
import type { Lab } from './lab.ts'
import { run } from './run.ts'

const USER = 'debian'
const KEY = '/run/customer'
const FIRST_PASSWORD = `it's "$first" #1`
const SECOND_PASSWORD = 'second: {password}'
const PATIENCE_MS = 30 * MINUTE

export async function proveDebianGuest(admin: Caller, { nodes, visitor }: Lab): Promise<void> {
  const began = Date.now()
  const proven = (claim: string): void =>
    console.log(`${String(Math.round((Date.now() - began) / 1000)).padStart(4)} s  ${claim}`)

  const publicKey = await visitor.run(`ssh-keygen -q -t ed25519 -N '' -f ${KEY}; cat ${KEY}.pub`)
  const saved = await admin.call(addAccountSshKeys, {
    body: { public_key: publicKey, name: 'Lab' },
  })
  const server = await install(admin, saved.data.map((key) => key.public_key).join('\n'))
  const params = { server: server.uuid }
  const [ipv4 = '', ipv6 = ''] = [server.limits.addresses.ipv4, server.limits.addresses.ipv6].map(
    ([first]) => first?.address,
  )
  proven('The server is installed, with an SSH key of the account.')

  // Both addresses go by one name, so the first host key seen is the only one accepted.
  const options = ['BatchMode=yes', 'ConnectTimeout=60', 'StrictHostKeyChecking=accept-new']
    .concat('HostKeyAlias=guest', 'UserKnownHostsFile=/run/known_hosts')
    .map((option) => `-o${option}`)
  const ssh = (command: string, { to = ipv4, input = '' } = {}): Promise<string> =>
    run(
      [...visitor.enter, 'ssh', '-F', 'none', '-i', KEY, ...options, `${USER}@${to}`, command],
      input,
    ).then((output) => output.trim())
  const accepts = async (password: string): Promise<boolean> =>
    (await ssh(`su ${USER} -c 'echo yes' || true`, { input: `${password}\n` })) === 'yes'
  const bootId = (): Promise<string> => ssh('cat /proc/sys/kernel/random/boot_id')
  const diskGib = async (): Promise<number> =>
    Math.round(Number(await ssh('findmnt --bytes --noheadings --output SIZE /')) / GIB)
  const cloudInitEnds = async (): Promise<void> =>
    assert.match(await ssh('cloud-init status --wait'), /status: done/)

  const firstBoot = await eventually(bootId)
  proven(`That key signs in over SSH, as ${USER} at ${ipv4}.`)
  await cloudInitEnds()
  proven('cloud-init has finished without an error.')

  assert.equal(await ssh('hostname --fqdn', { to: ipv6 }), 'first.example.com')
  proven(`It has its hostname, and answers at ${ipv6} too.`)
  assert.equal(await diskGib(), 3)
  proven('Its file system has grown from 1 GiB to 3 GiB.')
  assert.deepEqual([await accepts(FIRST_PASSWORD), await accepts(SECOND_PASSWORD)], [true, false])
  proven('It takes the chosen password, and no other.')

  await admin.call(setServerPassword, { params, body: { password: SECOND_PASSWORD } })
  assert.deepEqual([await accepts(FIRST_PASSWORD), await accepts(SECOND_PASSWORD)], [false, true])
  assert.equal(await bootId(), firstBoot)
  proven('The guest agent has changed the password, without a restart.')

  await admin.call(takeSnapshot, { params, body: { name: 'Frozen' } })
  await eventually(async () => {
    assert.equal((await admin.call(listSnapshots, { params, query: {} })).data[0]?.state, 'ready')
  })
  assert.match((await nodes[1]?.run('cat /var/lib/berth/tasks/*/log')) ?? '', /Froze.*Thawed/s)
  await ssh('touch written && sync')
  proven('The agent froze its file systems for a snapshot, and it can write again.')

  const hostKeys = (): Promise<string> => ssh('cat /etc/ssh/ssh_host_*_key.pub')
  const firstHostKeys = await hostKeys()
  await admin.call(renameServer, { params, body: { hostname: 'second.example.com' } })
  await admin.call(updateServerBuild, { params, body: { disk: 5 * GIB } })
  await eventually(async () => {
    assert.equal(
      (await admin.call(getAdminServer, { params, query: {} })).data.pending_changes,
      null,
    )
    await admin.call(setServerState, { params, body: { state: 'restart' } })
  })
  await eventually(async () => assert.notEqual(await bootId(), firstBoot))
  await cloudInitEnds()
  assert.equal(await ssh('hostname --fqdn'), 'second.example.com')
  assert.equal(await diskGib(), 5)
  proven('After a restart it has its new hostname, and a file system of 5 GiB.')
  assert.equal(await hostKeys(), firstHostKeys)
  assert.ok(await accepts(SECOND_PASSWORD))
  proven('It has kept its host keys and its new password.')
}

/** On the node that is reached over SSH. */
async function install(admin: Caller, sshKeys: string): Promise<AdminServer> {
  const [owner] = (await admin.call(listUsers, {})).data
  const node = (await admin.call(listNodes, {})).data.find(({ name }) => name === 'node-2')
  assert.ok(owner && node)
  const { data: groups } = await admin.call(listTemplateGroups, { params: { node: node.id } })
  const template = groups
    .flatMap(({ templates }) => templates.data)
    .find(({ vmid }) => vmid === DEBIAN_GUEST.vmid)
  assert.ok(template)

  const created = await admin.call(createServer, {
    body: {
      name: 'Debian',
      hostname: 'first.example.com',
      user_id: owner.id,
      node_id: node.id,
      limits: { cpu: 1, memory: GIB / 2, disk: 3 * GIB, ipv4_count: 1, ipv6_count: 1 },
      template_uuid: template.uuid,
      account_password: FIRST_PASSWORD,
      ssh_keys: sshKeys,
    },
  })
  const server = await eventually(async () => {
    const { data } = await admin.call(getAdminServer, {
      params: { server: created.data.uuid },
      query: {},
    })
    assert.notEqual(data.status, 'installing')
    return data
  })
  assert.equal(server.status, null, server.operation?.detail ?? undefined)
  return server
}

async function eventually<T>(attempt: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS
  for (;;) {
    try {
      return await attempt()
    } catch (error) {
      if (Date.now() > deadline) throw error
      // It must not keep a lab that was told to stop from exiting.
      await sleep(3000, undefined, { ref: false })
    }
  }
}
