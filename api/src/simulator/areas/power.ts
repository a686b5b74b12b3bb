import * as v from 'valibot'
import { parseProperties } from '../../drivers/proxmox/property-string.ts'
import { Flag, integer } from '../parameters.ts'
import { invalid, Refusal } from '../refusal.ts'
import { type Route, vmRoute } from '../router.ts'
import type { Simulation } from '../simulation.ts'
import type { Guest, Task, TaskType } from '../state.ts'
import type { Plan, Worker } from '../task-runner.ts'
import { processStartOf, usageOf } from '../usage.ts'
import { changed } from './config.ts'
import { requireDiscs } from './media.ts'

const UNDER_HA: Partial<Record<TaskType, TaskType>> = {
  qmstart: 'hastart',
  qmshutdown: 'hastop',
  qmstop: 'hastop',
}

export const powerRoutes = [
  vmRoute('GET', '/status/current', 'VM.Audit', {}, (simulation, vmid) => {
    const vm = simulation.vm(vmid)
    return {
      ...usageOf(vm, simulation.now()),
      vmid,
      status: vm.status === 'stopped' ? 'stopped' : 'running',
      qmpstatus: vm.status,
      pid:
        vm.status === 'stopped' ? undefined : 1000 + (Math.floor(processStartOf(vm)) % 4_000_000),
      lock: vm.config.lock,
      ...(vm.status === 'stopped' &&
        vm.config.lock === 'backup' && { status: 'running', qmpstatus: 'prelaunch' }),
      ha: { managed: vm.haManaged ? 1 : 0 },
    }
  }),

  command('start', 'qmstart', (simulation) => simulation.requireQuorum()),
  command('reset', 'qmreset', assertStarted),
  command('suspend', 'qmpause', assertStarted),
  command('resume', 'qmresume', assertStarted),
  politeCommand('shutdown', 'qmshutdown'),
  politeCommand('reboot', 'qmreboot'),

  vmRoute(
    'POST',
    '/status/stop',
    'VM.PowerMgmt',
    { 'overrule-shutdown': v.optional(Flag) },
    (simulation, vmid, { 'overrule-shutdown': overrules }) => {
      if (overrules && simulation.findGuest(vmid)?.haManaged) {
        throw invalid({ 'overrule-shutdown': 'Not applicable for HA resources.' })
      }
      const { tasks } = simulation
      for (const task of overrules ? tasks.running() : []) {
        if (task.vmid === vmid && task.type === 'qmshutdown') tasks.interrupt(task)
      }
      return startTask(simulation, 'qmstop', vmid)
    },
  ),
]

export const powerWorkers = {
  qmstart: worker(1500, (vm, task, simulation) => {
    if (vm.config.template) throw new Refusal("you can't start a vm if it's a template")
    if (vm.status !== 'stopped') throw new Refusal(`VM ${vm.vmid} already running`)
    boot(vm, task, simulation)
  }),
  qmreboot: worker(4000, (vm, task, simulation) => boot(started(vm), task, simulation)),
  qmshutdown: worker(2500, halt),
  qmstop: worker(700, halt),
  qmreset: worker(300, started),
  qmpause: worker(300, (vm) => {
    started(vm).status = 'paused'
  }),
  qmresume: worker(300, (vm) => {
    started(vm).status = 'running'
  }),
}

function command(
  name: string,
  type: TaskType,
  check: (simulation: Simulation, vmid: number) => void,
): Route {
  return vmRoute('POST', `/status/${name}`, 'VM.PowerMgmt', {}, (simulation, vmid) => {
    check(simulation, vmid)
    return startTask(simulation, type, vmid)
  })
}

/** Asks the guest, and holds the VM's file lock for as long as it waits for it. */
function politeCommand(name: string, type: TaskType): Route {
  const entries = { timeout: v.optional(integer(0), '60') }
  return vmRoute('POST', `/status/${name}`, 'VM.PowerMgmt', entries, (simulation, vmid, given) => {
    const { status } = simulation.vm(vmid)
    if (status === 'paused') throw new Refusal(`VM is paused - cannot ${name}`)
    const ignored = {
      fate: 'VM quit/powerdown failed - got timeout',
      lifelikeMs: given.timeout * 1000,
    }
    const isIgnored = status === 'running' && simulation.troubles.guestsIgnoreShutdown
    return startTask(simulation, type, vmid, isIgnored ? ignored : {})
  })
}

function startTask(simulation: Simulation, type: TaskType, vmid: number, plan?: Plan): string {
  const request = simulation.findGuest(vmid)?.haManaged ? UNDER_HA[type] : undefined
  return request ? simulation.tasks.start(request, vmid) : simulation.tasks.start(type, vmid, plan)
}

function worker(
  lifelikeMs: number,
  act: (vm: Guest, task: Task, simulation: Simulation) => void,
): Worker {
  return {
    lifelikeMs,
    locksFile: true,
    finish: (simulation, task) => act(simulation.unlockedVm(task.vmid), task, simulation),
  }
}

function assertStarted(simulation: Simulation, vmid: number): void {
  started(simulation.vm(vmid))
}

function started(vm: Guest): Guest {
  if (vm.status === 'stopped') throw new Refusal(`VM ${vm.vmid} not running`)
  return vm
}

function halt(vm: Guest): void {
  vm.status = 'stopped'
  vm.config = changed(vm.config, vm.pending)
  vm.pending = {}
}

/** A wrong bridge is accepted into the configuration, and comes to light only here. */
function boot(vm: Guest, task: Task, simulation: Simulation): void {
  halt(vm)
  requireDiscs(simulation, vm.config)
  for (const [name, value] of Object.entries(vm.config)) {
    const bridge = /^net\d+$/.test(name) && parseProperties(value).get('bridge')
    if (bridge && !simulation.member.bridges.includes(bridge)) {
      throw new Refusal(`bridge '${bridge}' does not exist`)
    }
  }
  vm.status = 'running'
  vm.startedAt = task.endsAt
}
