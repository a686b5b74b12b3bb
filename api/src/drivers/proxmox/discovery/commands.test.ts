import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { proxmoxRig } from '../testing/rig.ts'
import { rolePrivileges } from '../role.ts'
import {
  FIREWALL_COMMAND,
  grantCommands,
  shell,
  templateCommands,
  tokenCommands,
} from './commands.ts'

test('the manual gives the commands that the set-up shows', () => {
  const manual = readFileSync(new URL('../../../../../docs/nodes.md', import.meta.url), 'utf8')
  const unwrapped = manual.replaceAll(' \\\n  ', ' ').replaceAll('\n  ', ' ')
  expect(unwrapped).toContain(tokenCommands(9))
  expect(unwrapped).toContain(templateCommands(9000, 'local-lvm', 'vmbr0'))
  expect(unwrapped).toContain(FIREWALL_COMMAND)
  const only8 = rolePrivileges(8).filter((name) => !rolePrivileges(9).includes(name))
  const only9 = rolePrivileges(9).filter((name) => !rolePrivileges(8).includes(name))
  expect(unwrapped).toContain(
    `On version 8, write \`${only8.join()}\` in place of \`${only9.join()}\``,
  )
})

test('a name stays one word in a shell', () => {
  const names = ["o'brien@pve!panel", '$(echo no) `echo no`; *', '', 'local-lvm']
  const printed = names.map((name) =>
    execFileSync('sh', ['-c', shell`printf %s ${name}`], { encoding: 'utf8' }),
  )
  expect(printed).toEqual(names)
})

test('a token that was granted nothing is told so, as after privilege separation', async () => {
  const { driver, node, faults } = await proxmoxRig()
  faults.revokePrivileges(...rolePrivileges(9))
  expect((await driver.discovery.cluster()).findings).toMatchObject([
    { code: 'no_privileges', command: grantCommands(node.tokenId, 9) },
  ])
})
