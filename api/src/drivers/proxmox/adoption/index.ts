import * as v from 'valibot'
import type { AdoptionDriver } from '../../adoption.ts'
import { DriverError, isSameMarker, type MachineRef, type Marker } from '../../driver.ts'
import type { Client } from '../client.ts'
import { adapterSlotOf, withSpeedLimit } from '../devices.ts'
import { assertUnlocked, findConfig, machineOf, missing } from '../lookup.ts'
import { describeWith, markersIn, withoutMarkers } from '../marker.ts'
import { editConfig } from '../provisioning.ts'
import { Figure, Flag, Ignored } from '../replies.ts'
import { describe } from './describe.ts'

const Guests = v.array(
  v.object({ type: v.string(), node: v.nullish(v.string()), vmid: Figure, template: Flag }),
)

export function adoptionOf(client: Client): AdoptionDriver {
  return {
    async vmids() {
      const guests = await client.request('GET', '/cluster/resources', Guests, { type: 'vm' })
      return guests
        .filter(({ type, node }) => type === 'qemu' && node === client.connection.nodeName)
        .flatMap(({ vmid, template }) => (vmid === undefined || template ? [] : [vmid]))
        .sort((a, b) => a - b)
    },
    describe: (vmid) => describe(client, vmid),
    mark: (machine, replaced) => mark(client, machine, replaced),
    unmark: (machine) =>
      editConfig(client, machine, ({ description }) => ({
        description: withoutMarkers(description) || null,
      })),
    setStartsWithHost: (machine, starts) =>
      editConfig(client, machine, () => ({ onboot: Number(starts) })),
    setSpeedLimit: (machine, speedLimit) =>
      editConfig(client, machine, (config) => {
        const slot = adapterSlotOf(config)
        return { [slot]: withSpeedLimit(config[slot], speedLimit) }
      }),
  }
}

/** The one write to a VM that lacks the marker. The digest holds the node to what was checked. */
async function mark(
  client: Client,
  { vmid, marker }: MachineRef,
  replaced: readonly Marker[],
): Promise<void> {
  const config = await findConfig(client, vmid)
  if (config === null) throw missing(vmid)
  const machine = machineOf(vmid, config)
  if (machine.isTemplate) throw new DriverError('wrong_machine', `VM ${vmid} is a template.`)
  if (machine.marker && isSameMarker(machine.marker, marker)) return
  const isExpected = (found: Marker): boolean =>
    [marker, ...replaced].some((expected) => isSameMarker(found, expected))
  if (!markersIn(config.description).every(isExpected)) {
    throw new DriverError('wrong_machine', `VM ${vmid} carries another server's marker.`)
  }
  assertUnlocked(machine)

  const notes = withoutMarkers(config.description)
  await client.request('PUT', `${client.vmPath(vmid)}/config`, Ignored, {
    description: [notes, describeWith(marker)].filter(Boolean).join('\n\n'),
    digest: config.digest,
  })
}
