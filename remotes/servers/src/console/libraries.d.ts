/** The part of noVNC's docs/API.md that is used. The package has no types. */
declare module '@novnc/novnc' {
  export default class RFB extends EventTarget {
    constructor(target: HTMLElement, channel: WebSocket)
    background: string
    scaleViewport: boolean
    clipViewport: boolean
    dragViewport: boolean
    sendKey(keysym: number, code: string | null, down: boolean): void
    sendCtrlAltDel(): void
    focus(options?: FocusOptions): void
    disconnect(): void
  }
}
