import * as v from 'valibot'
import { Flag, integer } from '../parameters.ts'
import { Refusal } from '../refusal.ts'
import { vmRoute } from '../router.ts'

export const consoleRoutes = [
  vmRoute(
    'POST',
    '/vncproxy',
    'VM.Console',
    { websocket: v.optional(Flag) },
    (simulation, vmid) => {
      const { password, ...listener } = simulation.consoles.listen(vmid, 'graphical')
      const hasOwnPassword = password !== listener.ticket
      return {
        ...listener,
        cert: simulation.certificate.cert,
        ...(hasOwnPassword && { password }),
      }
    },
  ),

  vmRoute(
    'POST',
    '/termproxy',
    'VM.Console',
    { serial: v.optional(v.picklist(['serial0', 'serial1', 'serial2', 'serial3']), 'serial0') },
    (simulation, vmid, { serial }) => {
      if (simulation.vm(vmid).config[serial] !== 'socket') {
        throw new Refusal('unable to find a serial interface')
      }
      const { password: _, ...listener } = simulation.consoles.listen(vmid, 'serial')
      return listener
    },
  ),

  vmRoute(
    'GET',
    '/vncwebsocket',
    'VM.Console',
    { port: integer(5900, 5999), vncticket: v.pipe(v.string(), v.maxLength(512)) },
    (simulation, vmid, { port, vncticket }) => {
      simulation.consoles.verify(vmid, port, vncticket)
      return { port: String(port) }
    },
  ),
]
