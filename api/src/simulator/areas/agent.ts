import { randomBytes } from 'node:crypto'
import * as v from 'valibot'
import { parseProperties } from '../../drivers/proxmox/property-string.ts'
import { Refusal } from '../refusal.ts'
import { vmRoute } from '../router.ts'
import type { Simulation } from '../simulation.ts'
import type { Guest } from '../state.ts'
import { hashPassword } from './config-options.ts'

/** How long a guest boots before its agent answers. */
const AGENT_START_MS = 5000

const AGENT_PRIVILEGE = { 8: 'VM.Monitor', 9: 'VM.GuestAgent.Unrestricted' }

export const agentRoutes = [
  vmRoute(
    'POST',
    '/agent/set-user-password',
    'VM.Audit',
    { username: v.string(), password: v.pipe(v.string(), v.minLength(5), v.maxLength(1024)) },
    (simulation, vmid, { username, password }) => {
      simulation.require(`/vms/${vmid}`, AGENT_PRIVILEGE[simulation.settings.version])
      const vm = guestWithAgent(simulation, vmid)
      if (username !== 'root' && username !== vm.config.ciuser) {
        throw new Refusal('Agent error: child process has failed to set user password')
      }
      const hash = hashPassword(password, randomBytes(6).toString('hex'))
      vm.files['/etc/shadow'] = `${username}:${hash}`
      return { result: {} }
    },
  ),
]

function guestWithAgent(simulation: Simulation, vmid: number): Guest {
  const vm = simulation.vm(vmid)
  const agent = parseProperties(vm.config.agent)
  if ((agent.get('') ?? agent.get('enabled')) !== '1') {
    throw new Refusal('No QEMU guest agent configured')
  }
  if (vm.status === 'stopped') throw new Refusal(`VM ${vmid} is not running`)
  const isBooting = simulation.now() - vm.startedAt < simulation.paced(AGENT_START_MS)
  if (isBooting || vm.status === 'paused' || simulation.troubles.agentsAreDown) {
    throw new Refusal('QEMU guest agent is not running')
  }
  return vm
}
