import type * as v from 'valibot'
import type { MachineRef } from '../../driver.ts'
import type { Client, Parameters } from '../client.ts'
import { writableConfig } from '../lookup.ts'
import { Ignored } from '../replies.ts'

/** One VM's firewall, which Proxmox keeps in a file apart from the VM's configuration. */
export class FirewallFile {
  readonly #client: Client
  readonly #machine: MachineRef
  readonly #beforeWrite: () => Promise<void>
  /** By part, since the last write. */
  readonly #readings = new Map<string, Promise<unknown>>()

  constructor(client: Client, machine: MachineRef, beforeWrite: () => Promise<void>) {
    this.#beforeWrite = beforeWrite
    this.#client = client
    this.#machine = machine
  }

  /** Asks the node once between two writes, so a part must always be read as the same `data`. */
  read<Data>(part: string, data: v.GenericSchema<unknown, Data>): Promise<Data> {
    const reading =
      this.#readings.get(part) ?? this.#client.request('GET', this.#pathOf(part), data)
    this.#readings.set(part, reading)
    return reading as Promise<Data>
  }

  /** Proxmox writes this file for any VMID, so the marker is checked each time. */
  async write(method: 'POST' | 'PUT' | 'DELETE', part: string, values?: Parameters): Promise<void> {
    this.#readings.clear()
    await writableConfig(this.#client, this.#machine)
    await this.#beforeWrite()
    await this.#client.request(method, this.#pathOf(part), Ignored, values)
  }

  #pathOf(part: string): string {
    return `${this.#client.vmPath(this.#machine.vmid)}/firewall/${part}`
  }
}
