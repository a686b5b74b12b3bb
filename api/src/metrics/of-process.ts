/** What this process has seen since it started. No label takes a caller's text. */

import type { FastifyInstance } from 'fastify'
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client'
import { NODE_CALLS, type NodeCall } from '../features/nodes/timed.ts'
import { DEFAULT_RATES, type LimitName, REFUSALS, THROTTLES } from '../limits.ts'
import type { Services } from '../services.ts'
import { VERSION } from '../version.ts'

const REQUEST_SECONDS = [0.005, 0.025, 0.1, 0.25, 1, 5, 15]
const NODE_SECONDS = [0.05, 0.25, 1, 2.5, 5, 15, 60]

/** The library's gauges that are named like counters, which Prometheus's own linter refuses. */
const MISNAMED = ['handles', 'requests', 'resources'].map((name) => `nodejs_active_${name}_total`)

export function measureProcess(app: FastifyInstance, { db }: Services): Registry {
  const registry = new Registry()
  const registers = [registry]
  collectDefaultMetrics({ register: registry })
  for (const name of MISNAMED) registry.removeSingleMetric(name)

  new Gauge({
    name: 'berth_build_info',
    help: 'The version of Berth that this process runs.',
    labelNames: ['version'],
    registers,
  }).set({ version: VERSION }, 1)

  const pool = new Gauge({
    name: 'berth_database_pool',
    help: "This process's PostgreSQL connections, and the queries that wait for one.",
    labelNames: ['state'],
    registers,
    collect(): void {
      for (const [state, count] of Object.entries(db.backend.pool?.() ?? {})) {
        pool.set({ state }, count)
      }
    },
  })

  measureRequests(app, registers)
  measureRefusals(app, registers)
  measureNodeCalls(app, registers)
  return registry
}

function measureRequests(app: FastifyInstance, registers: Registry[]): void {
  const requests = new Counter({
    name: 'berth_http_requests_total',
    help: 'Requests answered.',
    labelNames: ['method', 'route', 'status'],
    registers,
  })
  const durations = new Histogram({
    name: 'berth_http_request_duration_seconds',
    help: 'How long requests took, event streams aside.',
    labelNames: ['method', 'route'],
    buckets: REQUEST_SECONDS,
    registers,
  })
  app.addHook('onResponse', (request, reply, done) => {
    // Pages and unknown paths have no template, and their own would each make a series.
    const { url: route = 'other' } = request.routeOptions
    const method = route === 'other' && request.method !== 'GET' ? 'other' : request.method
    requests.inc({ method, route, status: reply.statusCode })
    const isStream = reply.getHeader('content-type') === 'text/event-stream'
    if (!isStream) durations.observe({ method, route }, reply.elapsedTime / 1000)
    done()
  })
}

function measureRefusals(app: FastifyInstance, registers: Registry[]): void {
  const refusals = new Counter({
    name: 'berth_limit_refusals_total',
    help: 'What each limit has turned away.',
    labelNames: ['limit'],
    registers,
  })
  // From zero, or `increase()` would miss a first burst.
  for (const limit of Object.keys({ ...DEFAULT_RATES, ...THROTTLES })) refusals.inc({ limit }, 0)
  const count = (limit: unknown): void => refusals.inc({ limit: limit as LimitName })
  REFUSALS.subscribe(count)
  app.addHook('onClose', () => REFUSALS.unsubscribe(count))
}

function measureNodeCalls(app: FastifyInstance, registers: Registry[]): void {
  const calls = new Counter({
    name: 'berth_node_calls_total',
    help: "Calls of a node's driver, each one or more requests.",
    labelNames: ['node', 'outcome'],
    registers,
  })
  const durations = new Histogram({
    name: 'berth_node_call_duration_seconds',
    help: 'How long those calls took.',
    labelNames: ['node'],
    buckets: NODE_SECONDS,
    registers,
  })
  function count(call: unknown): void {
    const { nodeId: node, outcome, seconds } = call as NodeCall
    calls.inc({ node, outcome })
    durations.observe({ node }, seconds)
  }
  NODE_CALLS.subscribe(count)
  app.addHook('onClose', () => NODE_CALLS.unsubscribe(count))
}
