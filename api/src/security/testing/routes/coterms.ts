import { ticketFor } from '../../../features/consoles/testing/viewer.ts'
import { callbackPath } from '../../../features/coterms/testing/coterm.ts'
import { anyCoterm, anyone, itsCoterm } from '../entry.ts'

async function aTicket({ callers, owner }) {
  const { ticket } = await ticketFor(callers.owner.client, owner.server)
  return { body: { type: 'xtermjs', ticket } }
}

async function aViewerToken({ callers, owner }) {
  return { query: { token: (await ticketFor(callers.owner.client, owner.server)).token } }
}

async function anOpenConsole(scene) {
  const { callers, owner, panel, afterwards } = scene
  // A renewal is answered only after this long.
  const { timing } = panel.services
  const { consoleKeepalive } = timing
  timing.consoleKeepalive = 1
  afterwards(() => Object.assign(timing, { consoleKeepalive }))

  const { body } = await aTicket(scene)
  const opened = await callers.coterm.client.ok('POST', callbackPath(owner.server), body)
  return { params: { console: opened.console_id } }
}

export const COTERM_ROUTES = {
  'POST /api/coterm/check-in': anyCoterm(),
  'POST /api/coterm/servers/:server/create-console-session': itsCoterm({}, { given: aTicket }),
  // For another coterm's console these two do nothing, which `checks/isolation.ts` shows.
  'POST /api/coterm/consoles/:console/renew': anyCoterm({}, { given: anOpenConsole }),
  'DELETE /api/coterm/consoles/:console': anyCoterm({}, { given: anOpenConsole }),
}

export const GATEWAY_ROUTES = {
  'GET /': anyone({}, { given: aViewerToken }),
  'GET /viewer/*': anyone({ params: { '*': 'main.css' } }),
  'GET /healthz': anyone(),
  'GET /readyz': anyone(),
}
