import { setTimeout as sleep } from 'node:timers/promises'
import { createServer, GIB } from '@berth/contracts'
import type { SimulatedMachine } from '../simulator/operator.ts'
import { type Action, CHOICES, CREATE, PASSWORD, type Request, type Scene } from './actions.ts'
import { type Answer, audit, DATA_FILE, type Entry } from './audit.ts'
import type { Reply } from '../harness/caller.ts'
import type { Dice } from '../harness/dice.ts'
import type { ServerRecord } from './records.ts'
import type { Owner, Site, World } from './world.ts'

/** Far longer than any fault, and than the leases that it leaves behind. */
const STUCK_AFTER_MS = 180_000
const TRY_AGAIN_MS = 500

/** Has one server at a time. It makes a request or two, waits for the end, and audits all of it. */
export class Customer {
  readonly #world: World
  readonly #name: string
  readonly #owner: Owner
  readonly #dice: Dice
  #server: ServerRecord | undefined
  #rounds = 0
  /** What has been audited so far. */
  #seen = { operation: 0, task: 0, disk: null as string | null }

  constructor(world: World, name: string, owner: Owner, dice: Dice) {
    this.#world = world
    this.#name = name
    this.#owner = owner
    this.#dice = dice
  }

  get server(): ServerRecord | undefined {
    return this.#server
  }

  async playRound(): Promise<void> {
    const mark = `${this.#name}-${++this.#rounds}`
    if (!this.#server) return this.order(this.#dice.pick(this.#world.sites))

    const scene = this.#sceneOf(this.#server, mark)
    if (scene.vm) {
      scene.site.cluster.editMachine(scene.vm.vmid, { files: { [DATA_FILE]: mark } })
      this.#seen.disk = mark
    }
    const options = CHOICES.flatMap((action) => {
      const request = action.plan(scene)
      return request ? Array.from({ length: action.weight }, () => ({ action, request })) : []
    })
    const first = this.#dice.pick(options)
    const ledger = [await this.#ask(first.action, first.request)]
    if (this.#dice.oneIn(4)) {
      const others = options.filter(({ action }) => action.buttsIn && action !== first.action)
      const second = this.#dice.pick(others)
      await sleep(this.#dice.below(300))
      ledger.push(await this.#ask(second.action, second.request))
    }
    await this.auditAtRest(ledger)
  }

  async order({ id, templateUuid }: Site): Promise<void> {
    const body = {
      name: this.#name,
      description: this.#name,
      hostname: `${this.#name}.example.com`,
      user_id: this.#owner.id,
      node_id: id,
      template_uuid: templateUuid,
      account_password: PASSWORD,
      limits: { cpu: 1, memory: GIB / 2, disk: 10 * GIB, ipv4_count: 1 },
    }
    const send = (key?: string): Promise<Reply> =>
      this.#world.admin.send(createServer, { body }, key)
    const entry = await this.#ask(CREATE, { send, isKeyed: true })
    this.#seen = { operation: 0, task: 0, disk: null }
    await this.auditAtRest([entry])
  }

  /** With an empty ledger, it checks that nothing has happened since the last round. */
  async auditAtRest(ledger: Entry[]): Promise<void> {
    const { tally } = this.#world
    const story = ledger.map(({ action, answer }) => `${action.name} ${answer}`).join(', ')
    const subject = `The server of ${this.#name}, in round ${this.#rounds} (${story || 'idle'}),`
    const [server, twin] = await this.#atRest(subject)
    const last = server ?? this.#server
    this.#server = server
    if (twin) throw new Error(`${subject} was created twice.`)
    if (!last) {
      if (ledger[0]?.answer === 'accepted') tally.findings.push(`${subject} was never created.`)
      return
    }

    const seen = this.#seen
    const operations = server?.operations.filter(({ id }) => id > seen.operation) ?? []
    const tasks = this.#siteOf(last)
      .cluster.tasks()
      .filter(
        ({ pid, vmid, input }) => pid > seen.task && Number(input.newid ?? vmid) === last.vmid,
      )
    const vm = this.#vmOf(last)
    this.#seen = {
      operation: operations.at(-1)?.id ?? seen.operation,
      task: tasks.at(-1)?.pid ?? seen.task,
      disk: vm?.files[DATA_FILE] ?? null,
    }
    for (const { state } of operations) tally.endings.add(state)

    const evidence = [
      `VM ${last.vmid}`,
      ...operations.map(({ id, kind, state }) => `operation ${id} ${kind} ${state}`),
      ...tasks.map(({ type, exitStatus }) => `${type} ${exitStatus}`),
    ].join('; ')
    for (const problem of audit({ ledger, disk: seen.disk, operations, tasks, server, vm })) {
      tally.findings.push(`${subject} ${problem}. [${evidence}]`)
    }
  }

  async #atRest(subject: string): Promise<ServerRecord[]> {
    const { records } = this.#world
    for (const giveUpAt = Date.now() + STUCK_AFTER_MS; Date.now() < giveUpAt; ) {
      if ((await records.busyServers()).has(this.#name)) continue
      const servers = await records.servers(this.#name)
      if (!servers.some(hasWorkLeft)) return servers
    }
    const [server] = await records.servers(this.#name)
    const { stale_aspects, operations } = server ?? {}
    throw new Error(`${subject} is stuck: ${JSON.stringify([stale_aspects, operations?.at(-1)])}`)
  }

  async #ask(action: Action, { send, isKeyed, ...promises }: Request): Promise<Entry> {
    const { tally } = this.#world
    const key = isKeyed && `${this.#name}/${this.#rounds}/${action.name}`
    // An impatient client sends it twice at once, and so to both processes.
    const echo = key && this.#dice.oneIn(3) ? send(key) : null
    let reply = await send(key)
    const echoed = await echo
    if (echoed && answerTo(reply) === 'refused') reply = echoed
    while (key && answerTo(reply) === 'unanswered') {
      tally.unanswered.add(action.name)
      await sleep(TRY_AGAIN_MS)
      reply = await send(key)
    }

    const answer = answerTo(reply)
    tally[answer].add(action.name)
    const isWrong = action.name === 'trespass' && answer === 'accepted'
    if (isWrong || [401, 419, 500].includes(reply.status ?? 0)) {
      tally.findings.push(`A ${action.name} was answered ${reply.status}: ${reply.body.message}`)
    }
    if (answer !== 'accepted') await sleep(TRY_AGAIN_MS)
    else if (key && answerTo(await send(key)) === 'refused') {
      tally.findings.push(`An accepted ${action.name} was refused when its key came again.`)
    }
    return { action, answer, ...promises }
  }

  #sceneOf(server: ServerRecord, mark: string): Scene {
    const { admin, owners, sites } = this.#world
    const site = this.#siteOf(server)
    return {
      server,
      params: { server: server.uuid },
      vm: this.#vmOf(server),
      site,
      peer: sites.find((other) => other !== site && other.cluster === site.cluster),
      mark,
      owner: this.#owner.caller,
      stranger: this.#dice.pick(owners.filter((other) => other !== this.#owner)).caller,
      admin,
      dice: this.#dice,
    }
  }

  #siteOf({ node_id }: ServerRecord): Site {
    const site = this.#world.sites.find(({ id }) => id === node_id)
    if (!site) throw new Error(`There is no node ${node_id}.`)
    return site
  }

  #vmOf(server: ServerRecord): SimulatedMachine | undefined {
    const machines = this.#siteOf(server).cluster.machines()
    return machines.find(({ config }) => config.description?.includes(server.uuid))
  }
}

function hasWorkLeft({ operations, machine, stale_aspects }: ServerRecord): boolean {
  const isBusy = operations.some(({ state }) => state === 'running' || state === 'undoing')
  return isBusy || (machine === 'made' && stale_aspects.length > 0)
}

function answerTo({ status, body: { code } }: Reply): Answer {
  if (status === 200 || status === 204 || code === 'idempotency_reply_missing') return 'accepted'
  const isOpen = code === 'database_unavailable' || code === 'idempotency_taken_over'
  return isOpen || status === null || status === 500 ? 'unanswered' : 'refused'
}
