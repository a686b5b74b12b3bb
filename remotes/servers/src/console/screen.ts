import type { ConsoleType } from '@berth/contracts'

/** Keys that a phone lacks, or that the viewer's own system would catch. */
export type SpecialKey =
  'escape' | 'tab' | 'ctrlC' | 'up' | 'down' | 'ctrlAltDel' | 'ctrlAltF1' | 'ctrlAltF2'

interface ScreenOptions {
  /** Graphical: one pixel to a pixel, moved by dragging. */
  actualSize: boolean
  /** Serial: output is announced. */
  screenReader: boolean
}

/** A console's picture and keyboard. It outlives its sockets. */
export interface Screen {
  /** Calls `onUsable` once keys will reach the server. */
  attach(socket: WebSocket, onUsable: () => void): void
  configure(options: ScreenOptions): void
  focus(): void
  press(key: SpecialKey): void
  /** Resolves once all is typed, or the socket has closed, or `signal` has stopped it. */
  type(text: string, signal: AbortSignal): Promise<void>
  dispose(): void
}

/** For the element that takes the keys. */
export type ScreenLabels = Record<'aria-label' | 'aria-describedby', string>

export type ScreenFactory = (container: HTMLElement, labels: ScreenLabels) => Screen

/** Each library is fetched only once its console is chosen. */
export async function loadScreen(type: ConsoleType): Promise<ScreenFactory> {
  if (type === 'novnc') {
    return (await import(/* webpackChunkName: "novnc" */ './graphical.ts')).graphicalScreen
  }
  return (await import(/* webpackChunkName: "xterm" */ './serial.ts')).serialScreen
}
