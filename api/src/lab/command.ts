/** `npm run lab`: a panel with two real nodes, until SIGINT or SIGTERM. */

import { randomBytes } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { readConfig } from '../config.ts'
import { createLogger } from '../log.ts'
import { type Panel, startPanel } from '../panel.ts'
import { nextSignal } from '../processes/signals.ts'
import { Caller, type Credentials } from '../harness/caller.ts'
import { StartupError } from '../startup-error.ts'
import { proveDebianGuest } from './debian-proof.ts'
import { furnish } from './furnish.ts'
import type { GuestImage } from './images.ts'
import { type Lab, startLab } from './lab.ts'

/** Any other setting could lead it to a real panel's database, store or mail server. */
const HEEDED_SETTINGS = ['BERTH_HOST', 'BERTH_PORT', 'BERTH_SURVEY_SECONDS', 'BERTH_LOG_LEVEL']

/** Nobody wants to wait five minutes for the traffic that they just sent. */
const TIMING = { meter: 15_000 }

export async function runLab(templates: GuestImage[], { prove = false }): Promise<void> {
  const signalled = nextSignal()
  const admin = { email: 'admin@example.com', password: randomBytes(12).toString('base64url') }
  const dataDir = mkdtempSync(join(tmpdir(), 'berth-lab-'))
  let lab: Lab | undefined
  let panel: Panel | undefined
  try {
    lab = await startLab({ nodes: 2, templates })
    panel = await startPanelFor(lab, dataDir, admin)
    const caller = await Caller.signInAt(panel.url, admin)
    await furnish(caller, lab, templates)
    console.log(welcome(panel, lab, admin))
    await (prove
      ? Promise.race([proveDebianGuest(caller, lab), signalled.then(cutShort)])
      : signalled)
  } finally {
    await panel?.stop()
    await lab?.stop()
    rmSync(dataDir, { recursive: true, force: true })
  }
}

function startPanelFor({ nodes }: Lab, dataDir: string, admin: Credentials): Promise<Panel> {
  const heeded = Object.entries(process.env).filter(([name]) => HEEDED_SETTINGS.includes(name))
  const config = readConfig({
    BERTH_LOG_LEVEL: 'warn',
    ...Object.fromEntries(heeded),
    BERTH_DATA_DIR: dataDir,
    BERTH_ADMIN_EMAIL: admin.email,
    BERTH_ADMIN_PASSWORD: admin.password,
    BERTH_LIBVIRT_SHELL: nodes[0]?.shell,
  })
  return startPanel({ config, log: createLogger(config.logLevel), timing: TIMING })
}

function welcome({ url }: Panel, { nodes, visitor }: Lab, admin: Credentials): string {
  const shells = [...nodes, { ...visitor, name: 'visitor' }].map(
    ({ name, enter }) => `  ${`${name}:`.padEnd(9)} ${enter.join(' ')} sh`,
  )
  return `
Berth is ready at ${url}

Sign in with these.
  E-mail:   ${admin.email}
  Password: ${admin.password}

Its two nodes run real guests. For the small one, 128 MiB of memory is enough, and the user is root.
Guests have no route out, and only the visitor reaches them. As root, these open a shell in each:
${shells.join('\n')}

Ctrl+C removes the nodes, their guests and the panel's data.
`
}

function cutShort(signal: NodeJS.Signals): never {
  throw new StartupError(`${signal} ended the proof before it was complete.`)
}
