/** Three sets of checks, in one file so that their world is made once. */

import { describe, vi } from 'vitest'
import { onPostgres } from '../testing/index.ts'
import { checkConnections } from './testing/checks/connections.ts'
import { checkIsolation } from './testing/checks/isolation.ts'
import { checkMatrix } from './testing/checks/matrix.ts'

// The first test waits for the world.
vi.setConfig({ testTimeout: 300_000 })

// A rehearsal would hold the embedded database's only connection.
const suite = describe.skipIf(!onPostgres)

suite('routes', checkMatrix)
suite('isolation', checkIsolation)
// Last, since the panel tidies up on the node after a console, which would count as a change.
suite('connections', checkConnections)
