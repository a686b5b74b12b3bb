import {
  createNode,
  deleteNode,
  getNode,
  listNodes,
  testNodeConnection,
  updateNode,
} from '@berth/contracts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { testConnection } from './connection-test.ts'
import { removeNode } from './removal.ts'
import { addNode, changeNode } from './rules.ts'
import { nodeById, nodesPage } from './store.ts'

export function nodeRoutes(services: Services): Route[] {
  const { db } = services
  return [
    route(listNodes, (call) => nodesPage(db, call)),
    route(getNode, async ({ params }) => ({ data: await nodeById(db, params.node) })),
    route(createNode, async ({ actor, body }) => ({ data: await addNode(services, actor, body) })),
    route(updateNode, async ({ actor, params, body }) => ({
      data: await changeNode(services, actor, params.node, body),
    })),
    route(deleteNode, ({ actor, params }) => removeNode(db, actor, params.node)),
    route(testNodeConnection, async ({ body }) => ({ data: await testConnection(services, body) })),
  ]
}
