import { expect, test } from 'vitest'
import { suggestTemplates } from './suggestions.ts'

function found(name: string, changes = {}) {
  const usable = { diskBytes: 1, hasCloudInit: true, obstacle: null }
  return { vmid: 9000, name, isWindows: false, loginUser: null, ...usable, ...changes }
}

test.each([
  ['debian-13', 'Debian 13', 'Debian', 'debian'],
  ['tmpl-Debian12-genericcloud-amd64', 'Debian 12', 'Debian', 'debian'],
  ['debian-12-bookworm', 'Debian 12', 'Debian', 'debian'],
  ['ubuntu-2404-cloudinit-template', 'Ubuntu 24.04', 'Ubuntu', 'ubuntu'],
  ['ubuntu-22-04-docker', 'Ubuntu 22.04 Docker', 'Ubuntu', 'ubuntu'],
  ['noble-cloudimg', 'Ubuntu 24.04', 'Ubuntu', 'ubuntu'],
  ['Rocky-Linux-9.5', 'Rocky Linux 9.5', 'Rocky Linux', 'rocky'],
  ['win-server-2022', 'Windows Server 2022', 'Windows', 'Administrator'],
  ['search-darwin', 'search-darwin', 'Other', null],
  ['', 'Template 9000', 'Other', null],
])('%j is offered as %s', (machine, name, group, login_user) => {
  expect(suggestTemplates([found(machine)])).toMatchObject([{ name, group, login_user }])
})

test("the VM's own settings beat the guess, and names stay short and distinct", () => {
  const long = 'x'.repeat(60)
  expect(
    suggestTemplates([
      found('golden', { isWindows: true }),
      found('freebsd-14', { loginUser: 'root' }),
      found(long, { loginUser: 'no such; user' }),
      found(long, { vmid: 9001 }),
    ]),
  ).toMatchObject([
    { name: 'Windows Golden', os_family: 'windows' },
    { os_family: 'other', login_user: 'root' },
    { name: 'x'.repeat(40), login_user: null },
    { name: `${'x'.repeat(33)} (9001)` },
  ])
})
