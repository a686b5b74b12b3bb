/** Holding a guest's file systems still, through its agent, for the instant that a copy shows. */

import type { Domain } from './domains.ts'
import { pidFileOf } from './runs.ts'
import { type Script, sh } from './sh.ts'
import { findAll, valueAt } from './xml.ts'

/** Less than the 30 s for which libvirt lets the next command wait. */
const FREEZE_SECONDS = 25
const ANSWER_SECONDS = 5
const LATE_THAWS = 60

/** For a task, whose undo must `thaw`. Without an agent, the copy is as after a power cut. */
export function whileFrozen(domain: Domain, work: Script): Script {
  if (!hasAgent(domain)) return work
  return sh`
    if ${ask(domain, 'guest-ping', ANSWER_SECONDS)}; then
      : >"$task/frozen"
      if ${ask(domain, 'guest-fsfreeze-freeze', FREEZE_SECONDS)}
      then echo "Froze the guest's file systems"
      else echo "Going on without freezing the guest's file systems"
      fi
    fi
    ${work}
    ${thaw(domain)}`
}

/** An agent that is slow to freeze is asked on after the task, so that no guest can hold that up. */
export function thaw(domain: Domain): Script {
  const once = ask(domain, 'guest-fsfreeze-thaw', ANSWER_SECONDS)
  return sh`
    if [ -e "$task/frozen" ]; then
      if ${once}; then echo "Thawed the guest's file systems"
      else (
        trap '' TERM
        for _ in $(seq ${LATE_THAWS}); do
          sleep ${ANSWER_SECONDS}
          if [ ! -e ${pidFileOf(domain.name)} ] || ${once}; then break; fi
        done
      ) >/dev/null 2>&1 8>&- 9>&- &
      fi
      rm "$task/frozen"
    fi`
}

/** Not `domfsfreeze`, which waits for as long as the guest likes. */
function ask({ uuid }: Domain, execute: string, seconds: number): Script {
  const command = JSON.stringify({ execute })
  return sh`virsh -q qemu-agent-command ${uuid} --timeout ${seconds} ${command} >/dev/null`
}

function hasAgent({ power, live }: Domain): boolean {
  if (live === null || power !== 'running') return false
  return findAll(live, 'devices/channel/target').some(
    (target) =>
      valueAt(target, '@name') === 'org.qemu.guest_agent.0' &&
      valueAt(target, '@state') === 'connected',
  )
}
