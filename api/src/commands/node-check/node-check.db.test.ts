import { formatNodeAddress } from '@berth/contracts'
import { expect, onTestFinished } from 'vitest'
import { startTestNode, type TestNode } from '../../simulator/testing/index.ts'
import { ADMIN, makeStorage, signIn, startTestPanel, test } from '../../testing/index.ts'
import { runBerth } from '../../testing/run-berth.ts'
import { addSite } from '../../testing/site.ts'

async function startNode(options = {}) {
  const node = await startTestNode({ pace: 0, ...options })
  onTestFinished(() => node.close())
  return node
}

function check(args: string[], env = {}) {
  const command = runBerth(['node', 'check', ...args], env)
  onTestFinished(() => command.stop('SIGKILL').then(() => {}))
  return command
}

function checkUnknown(node: TestNode, ...args: string[]) {
  const reach = ['--proxmox', formatNodeAddress(node), '--fingerprint', node.fingerprint]
  return check([...reach, ...args], { BERTH_CHECK_TOKEN: `${node.tokenId}=${node.secret}` })
}

const holdings = (node: TestNode) => [node.machines(), node.archives(), node.isoFiles()]

test('a healthy node passes, ends as it began, and no other VM is sent a write', async () => {
  const node = await startNode({ peers: ['second'], peerStorage: 'lvmthin' })
  node.plant(100, 'tidy')
  const before = holdings(node)
  const link = 'https://mirror.example.com/rescue.iso'
  const { exitCode, output } = checkUnknown(
    node,
    '--json',
    '--move-to',
    'second',
    '--iso-url',
    link,
  )
  expect(await exitCode, output.stderr).toBe(0)

  const { checks, ...report } = JSON.parse(output.stdout)
  expect(report).toMatchObject({
    ok: true,
    node: { simulated: true },
    template: 9001,
    leftovers: [],
  })
  const others = checks.filter(({ result }) => result !== 'works')
  expect(others.length).toBeLessThan(checks.length / 5)
  for (const { result, reason } of others) {
    expect([result, reason]).toEqual([
      'not_run',
      expect.stringMatching(/a way to|not the check's own|agent/),
    ])
  }
  expect(holdings(node)).toEqual(before)

  const [, vmid] = /It makes VM (99\d{7})/.exec(output.stderr)
  const written = node.requests
    .filter(({ method }) => method !== 'GET')
    .flatMap(({ path }) => /\/qemu\/(\d+(\/clone)?)/.exec(path)?.[1] ?? [])
  expect(new Set(written)).toEqual(new Set([vmid, '9001/clone']))
  expect(output.stdout + output.stderr).not.toContain(node.secret)
}, 180_000)

test("a failure gives the node's reason and stays alone, and what cannot be removed is named", async () => {
  const node = await startNode()
  node.faults.failNextTask('qmsnapshot', 'the volume is on fire')
  // The VM that the failure spoiled is removed. Its successor is not.
  node.faults.warnNextTask('qmdestroy')
  node.faults.failNextTask('qmdestroy', 'the volume is in use')
  const { exitCode, output } = checkUnknown(node, '--only', 'Snapshots, downloads')
  expect(await exitCode).toBe(1)
  expect(output.stdout).toMatch(
    /FAILS +a rollback stops.*\n.*the volume is on fire\n +works +a roll/,
  )
  expect(output.stdout).toMatch(/not run +an ISO is downloaded.*\n.*--iso-url/)
  expect(output.stdout).toContain('4 checks: 1 passed, 1 failed, 0 not supported, 2 not run.')
  const [{ vmid }] = node.machines()
  expect(output.stdout).toMatch(new RegExp(`by hand:\n  VM ${vmid}: .*the volume is in use\n$`))
})

test('a node that cannot clone fails once, and the rest is not run', async () => {
  const node = await startNode()
  node.faults.fillStorage()
  const { exitCode, output } = checkUnknown(node, '--only', 'provisioning', '--json')
  expect(await exitCode).toBe(1)
  const [first, ...rest] = JSON.parse(output.stdout).checks
  expect(first).toMatchObject({ result: 'fails', reason: expect.stringContaining('space') })
  expect(new Set(rest.map(({ reason }) => reason))).toEqual(
    new Set(['The scratch VM could not be made.']),
  )
  expect(node.machines()).toEqual([])
})

test('a node that goes away fails one check, and its VM is named', async () => {
  const node = await startNode()
  const resize = node.faults.holdNextTask('resize')
  const { exitCode, output } = checkUnknown(node, '--only', 'provisioning,power')
  await resize.started
  node.faults.goOffline()
  expect(await exitCode).toBe(1)
  expect(output.stdout).toContain('The node no longer answers')
  expect(output.stdout).toContain('2 passed, 1 failed')
  expect(output.stdout).toContain(`by hand:\n  VM ${node.machines()[0].vmid}: `)
})

test('Ctrl+C cancels the task that is under way, and removes the VM and its backups', async () => {
  const node = await startNode()
  const before = holdings(node)
  node.faults.warnNextTask('vzdump')
  const secondBackup = node.faults.holdNextTask('vzdump')
  const { stop, output } = checkUnknown(node, '--only', 'backups')
  await secondBackup.started
  expect([node.machines().length, node.archives().length]).toEqual([1, 1])

  expect(await stop('SIGINT')).toBe(130)
  expect(output.stdout).toContain('0 passed, 0 failed')
  expect(output.stdout).toContain('All that the check made has been removed.')
  expect(holdings(node)).toEqual(before)
})

test('without a pin it shows the certificate, and with another it sends no token', async () => {
  const node = await startNode()
  const env = { BERTH_CHECK_TOKEN: `${node.tokenId}=${node.secret}` }
  const reach = ['--proxmox', formatNodeAddress(node)]
  for (const [pin, advice] of [
    [[], `--fingerprint ${node.fingerprint}`],
    [['--fingerprint', '0'.repeat(64)], 'is not the pinned one'],
  ] as const) {
    const { exitCode, output } = check([...reach, ...pin], env)
    expect(await exitCode).toBe(1)
    expect(output.stderr).toContain(advice)
  }
  expect(node.requests).toEqual([])
})

test("a node of the panel is checked by its name, with the panel's token", async () => {
  const [node, storage] = await Promise.all([startNode(), makeStorage()])
  onTestFinished(() => storage.remove())
  const panel = await startTestPanel(storage)
  const site = await addSite(await signIn(panel.url, ADMIN), node).finally(() => panel.stop())
  const { name, id } = site.node

  const { exitCode, output } = check([name.toUpperCase(), '--only', 'provisioning'], storage.env)
  expect(await exitCode, output.stderr).toBe(0)
  expect(output.stdout).toContain('4 checks: 4 passed')
  const unknown = check(['another'], storage.env)
  expect(await unknown.exitCode).toBe(1)
  expect(unknown.output.stderr).toContain(`Choose from: ${name} (id ${id}).`)
})
