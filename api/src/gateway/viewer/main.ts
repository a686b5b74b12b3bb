/** Runs in the browser, on the gateway's own page. The cookie that came with the page opens `/ws`. */
import './main.css'

function element(selector: string): HTMLElement {
  const found = document.querySelector<HTMLElement>(selector)
  if (!found) throw new Error(`The page has no ${selector}.`)
  return found
}

const screen = element('main')
const status = element('[role=status]')
const { draw } =
  screen.dataset.type === 'xtermjs' ? await import('./serial.ts') : await import('./graphical.ts')

// The token is used up by now, and need not stay in the browser's history.
history.replaceState(null, '', '/')
const socket = new WebSocket(`${location.origin.replace(/^http/, 'ws')}/ws`)
socket.binaryType = 'arraybuffer'
socket.addEventListener('message', () => (status.textContent = 'Connected'), { once: true })
socket.addEventListener('close', ({ reason }) => {
  const cause = reason === '' || reason === 'dropped' ? '' : ` (${reason.replaceAll('_', ' ')})`
  status.textContent = `Closed${cause}. Open the console again from your panel.`
  screen.inert = true
})
screen.addEventListener(
  'keydown',
  (event) => {
    if (event.key !== 'Escape' || !event.shiftKey) return
    event.stopPropagation()
    element('header').focus()
  },
  { capture: true },
)
draw(screen, socket, element('button'))
