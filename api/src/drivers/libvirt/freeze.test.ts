/** The small guest has no agent, so a shell function stands in for virsh. */
import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { thaw, whileFrozen } from './freeze.ts'
import { type Script, sh } from './sh.ts'
import { parseXml } from './xml.ts'

const COPY = sh`echo copy >&3`

/** What the agent is asked and when the work is done, in a task that is undone if it fails. */
function eventsOf(work: Script, { refuses = 'nothing', state = 'connected', power = 'running' }) {
  const live = parseXml(`<domain><devices><channel>
    <target name="org.qemu.guest_agent.0" state="${state}"/>
  </channel></devices></domain>`)
  const domain = { name: 'berth-100', uuid: 'uuid', power, live }
  const task = sh`
    exec 3>&1 >/dev/null
    task=$(mktemp -d)
    virsh() { echo "$*" | grep -o 'ping\|freeze"\|thaw' | tr -d '"' | tee "$task/last" >&3
      ! grep -qx ${refuses} "$task/last"; }
    (set -eu; ${whileFrozen(domain, work)})
    [ $? = 0 ] || { :; ${thaw(domain)}; }
    rm -r "$task"`
  return execFileSync('sh', { input: task.source, encoding: 'utf8' }).trim().split('\n')
}

test.each([
  ['an agent that answers', COPY, {}, ['ping', 'freeze', 'copy', 'thaw']],
  ['a freeze that fails', COPY, { refuses: 'freeze' }, ['ping', 'freeze', 'copy', 'thaw']],
  ['a copy that fails', sh`false`, {}, ['ping', 'freeze', 'thaw']],
  ['an agent that is silent', COPY, { refuses: 'ping' }, ['ping', 'copy']],
  ['no agent', COPY, { state: 'disconnected' }, ['copy']],
  ['a paused guest', COPY, { power: 'paused' }, ['copy']],
])('a guest that may be frozen is always thawed: %s', (_, work, guest, events) => {
  expect(eventsOf(work, guest)).toEqual(events)
})
