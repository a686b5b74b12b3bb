import { type ConsoleKind, NoConsole, type OpenConsole } from '../consoles.ts'
import type { MachineRef } from '../driver.ts'
import { ownDomain } from './domains.ts'
import { type Host, READY } from './host.ts'
import { type Script, sh } from './sh.ts'
import { type Element, findAll, valueAt } from './xml.ts'

const READERS = '/run/berth/consoles'

export async function openConsole(
  host: Host,
  machine: MachineRef,
  kind: ConsoleKind,
): Promise<OpenConsole> {
  const { vmid, live } = await ownDomain(host, machine)
  if (!live) throw new NoConsole('stopped', `VM ${vmid} is not running.`)
  const conversation = await host.converse(
    kind === 'serial' ? serialPortOf(vmid, live) : displayOf(vmid, live),
  )
  // A serial port has no size.
  return { ...conversation, resize: () => Promise.resolve() }
}

function serialPortOf(vmid: number, live: Element): Script {
  const port = findAll(live, 'devices/serial').find((one) => valueAt(one, '@type') === 'pty')
  const terminal = valueAt(port, 'source/@path')
  if (terminal === null) throw new NoConsole('no_serial_port', `VM ${vmid} has no serial socket.`)
  return attachTo(vmid, terminal)
}

/**
 * Two readers of one terminal would each get half of its output, so a newcomer sends the last one
 * away. The lock proves that the number in the file is still that reader's.
 */
function attachTo(vmid: number, terminal: string): Script {
  const reader = `${READERS}/${vmid}`
  return sh`
    mkdir -p ${READERS}
    exec 7>>${reader}
    flock -n 7 || { kill "$(cat ${reader})" 2>/dev/null || true; flock -w 5 7; }
    exec 3<>${terminal} 4<&0
    stty raw -echo <&3
    ${READY}
    cat <&3 2>/dev/null &
    reading=$!
    echo $reading >${reader}
    exec 7>&-
    { cat <&4 >&3 || true; kill $reading; } >/dev/null 2>&1 &
    wait $reading`
}

function displayOf(vmid: number, live: Element): Script {
  const vnc = findAll(live, 'devices/graphics').find((one) => valueAt(one, '@type') === 'vnc')
  const socket = valueAt(vnc, '@socket')
  if (socket === null) throw new NoConsole('no_display', `VM ${vmid} has no display.`)
  return sh`${READY}; exec nc -N -U ${socket}`
}
