import RFB from '@novnc/novnc'

export function draw(screen: HTMLElement, socket: WebSocket, ctrlAltDel: HTMLElement): void {
  const rfb = new RFB(screen, socket)
  rfb.background = 'none'
  rfb.scaleViewport = true
  rfb.addEventListener('connect', () => {
    ctrlAltDel.hidden = false
    rfb.focus()
  })
  rfb.addEventListener('disconnect', () => (ctrlAltDel.hidden = true))
  ctrlAltDel.addEventListener('click', () => rfb.sendCtrlAltDel())
}
