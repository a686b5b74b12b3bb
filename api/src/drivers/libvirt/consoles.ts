import { type ConsoleKind, NoConsole, type OpenConsole } from '../consoles.ts'
import type { MachineRef } from '../driver.ts'
import { loggedInDisplay } from '../vnc.ts'
import { ownDomain } from './domains.ts'
import { type Conversation, type Host, READY } from './host.ts'
import { fail } from './refusals.ts'
import { lines, type Script, sh } from './sh.ts'
import { type Element, findAll, valueAt } from './xml.ts'

const READERS = '/run/berth/consoles'

/** For a display that listens on every address. */
const LOOPBACK: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' }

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
  const password = kind === 'graphical' && valueAt(vncOf(live), '@passwd')
  if (password) return logIn(conversation, password, host.connection.deadlineMs)
  // A serial port has no size.
  return { ...conversation, resize: () => Promise.resolve() }
}

function serialPortOf(vmid: number, live: Element): Script {
  for (const port of findAll(live, 'devices/serial')) {
    const [type, path] = [valueAt(port, '@type'), valueAt(port, 'source/@path')]
    if (path && type === 'pty') return attachTo(vmid, live, path)
    if (path && type === 'unix' && valueAt(port, 'source/@mode') === 'bind') return dial('-U', path)
  }
  throw new NoConsole('no_serial_port', `VM ${vmid} has no serial socket.`)
}

/**
 * Two readers of one terminal would each get half of its output, so a newcomer sends the last one
 * away. The lock proves that the number in the file is still that reader's. The writer ends with the
 * reader, also while it waits for a guest that takes no input.
 */
function attachTo(vmid: number, live: Element, terminal: string): Script {
  const reader = `${READERS}/${vmid}`
  return sh`
    mkdir -p ${READERS}
    exec 7>>${reader}
    flock -n 7 || { kill "$(cat ${reader})" 2>/dev/null || true; flock -w 5 7; }
    exec 3<>${terminal} 4<&0
    ${requireSameRun(vmid, live)}
    stty raw -echo <&3
    ${READY}
    cat <&3 2>/dev/null &
    reading=$!
    echo $reading >${reader}
    exec 7>&-
    { cat <&4 >&3 || true; kill $reading; } >/dev/null 2>&1 &
    wait $reading || true
    kill 0`
}

/** Once a VM has stopped, its terminal's number or its port goes to whoever asks next. */
function requireSameRun(vmid: number, live: Element): Script {
  return sh`
    [ "$(virsh -q domid ${valueAt(live, 'uuid')})" = ${valueAt(live, '@id')} ] ||
      ${fail('busy', `VM ${vmid} was changed by somebody else meanwhile.`)}`
}

function vncOf(live: Element): Element | undefined {
  return findAll(live, 'devices/graphics').find((one) => valueAt(one, '@type') === 'vnc')
}

/** An adopted domain's mostly listens on a port. */
function displayOf(vmid: number, live: Element): Script {
  const vnc = vncOf(live)
  const [socket, port] = [valueAt(vnc, '@socket'), Number(valueAt(vnc, '@port'))]
  if (socket !== null) return dial('-U', socket)
  if (port <= 0) throw new NoConsole('no_display', `VM ${vmid} has no display.`)
  const address = valueAt(vnc, 'listen/@address') ?? '0.0.0.0'
  return lines([requireSameRun(vmid, live), dial('--', LOOPBACK[address] ?? address, port)])
}

function dial(...where: (string | number)[]): Script {
  return sh`${READY}; exec nc -N ${where}`
}

/** The viewer is never told the password. */
async function logIn(
  display: Conversation,
  password: string,
  deadlineMs: number,
): Promise<OpenConsole> {
  const late = setTimeout(() => display.close(), deadlineMs)
  try {
    return await loggedInDisplay(display, password)
  } catch (error) {
    display.close()
    throw error
  } finally {
    clearTimeout(late)
  }
}
