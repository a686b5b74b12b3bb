/** The small guest has no agent, so a shell function stands in for virsh. */
import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { takesPassword } from './agent.ts'

test.each([
  ['{"return":{}}', true],
  ['error: Guest agent is not responding', false],
])('a password is sent with a time limit and no history, and %s means %s', async (reply, isSet) => {
  let said = ''
  // As virsh does, it repeats what it reads.
  const virsh = `virsh() { printenv XDG_CACHE_HOME; cat; echo '${reply}'; }`
  const write = async ({ source }) =>
    (said = execFileSync('sh', { input: `${virsh}\n${source}`, encoding: 'utf8' }))

  expect(await takesPassword({ write }, { uuid: 'uuid' }, 'debian', '$6$salt$hash')).toBe(isSet)
  const [, request] = /^\/dev\/null\nqemu-agent-command 'uuid' --timeout '\d+' '(.*)'$/m.exec(said)
  expect(JSON.parse(request)).toEqual({
    execute: 'guest-set-user-password',
    arguments: { username: 'debian', password: btoa('$6$salt$hash'), crypted: true },
  })
})
