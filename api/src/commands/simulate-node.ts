import { join } from 'node:path'
import { formatNodeAddress } from '@berth/contracts'
import { readConfig } from '../config.ts'
import { messageOf } from '../errors.ts'
import { startSimulatedNode } from '../simulator/index.ts'
import { peerNames } from '../simulator/members.ts'
import { StartupError } from '../startup-error.ts'
import type { Surroundings } from './surroundings.ts'

const MOST_MEMBERS = 8

export interface SimulateOptions {
  port: string
  members: string
}

/** `berth simulate-node`: a node for trying the guided set-up. It runs until `stopped` resolves. */
export async function simulateNode(
  { env, stdout }: Pick<Surroundings, 'env' | 'stdout'>,
  options: SimulateOptions,
  stopped: Promise<unknown>,
): Promise<void> {
  const port = wholeNumber('--port', options.port, 0, 65_535)
  const members = wholeNumber('--members', options.members, 1, MOST_MEMBERS)
  const { dataDir, demoSpeed } = readConfig(env)
  const node = await startSimulatedNode({
    directory: join(dataDir, `simulated-cluster-${members}`),
    port,
    pace: 1 / demoSpeed,
    peers: peerNames(members),
  }).catch((error: unknown) => {
    throw new StartupError(`The simulated node cannot start: ${messageOf(error)}`)
  })
  stdout.write(`
A simulated node is running. Its servers are not real machines.
In a panel on this machine, open Admin > Nodes > Add node and enter:

  Address:     ${formatNodeAddress(node)}
  Token:       ${node.tokenId}=${node.secret}
  Fingerprint: ${node.fingerprint}

`)
  await stopped
  await node.close()
}

function wholeNumber(option: string, text: string, min: number, max: number): number {
  const value = /^\d+$/.test(text) ? Number(text) : Number.NaN
  if (value >= min && value <= max) return value
  throw new StartupError(`${option} must be a whole number from ${min} to ${max}.`)
}
