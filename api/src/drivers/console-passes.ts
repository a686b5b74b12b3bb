import type { ConsoleKind } from './consoles.ts'
import type { Connection, MachineRef } from './driver.ts'

/** All that a gateway needs to open one console of one VM, and nothing that opens any other. */
export interface ConsolePass
  extends Pick<Connection, 'host' | 'port' | 'fingerprint' | 'nodeName'> {
  vmid: number
  kind: ConsoleKind
  /** The short-lived account, as `name@realm`. */
  user: string
  /** Proof that the account has logged in. */
  login: string
  /** It waits some seconds for one connection. */
  listener: { port: number; ticket: string; password: string }
}

export interface ConsolePasses {
  /**
   * Checks the marker first, and fails as `Consoles.open` does. Even a failure may leave the
   * account `name` behind, until it is revoked or `expiresAt` comes.
   */
  grant(machine: MachineRef, kind: ConsoleKind, name: string, expiresAt: Date): Promise<ConsolePass>
  /** Safe to repeat, and for a name that was never granted. A console that is open stays open. */
  revoke(name: string): Promise<void>
  /** What would stop a grant, each as a sentence that names the fix. */
  problems(): Promise<string[]>
}
