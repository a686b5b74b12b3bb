import { GIB, installOrder } from '@berth/contracts'
import type { Draft, FormModel } from '@berth/ui'
import * as v from 'valibot'

/** The request's body, and the choice that decides which of its address fields show. */
export const serverForm = v.object({
  ...installOrder.entries,
  addressing: v.picklist(['next', 'chosen']),
})

export type ServerValues = v.InferInput<typeof serverForm>
export type ServerForm = FormModel<ServerValues>

export const NEW_SERVER: Draft<ServerValues> = {
  name: '',
  hostname: '',
  description: '',
  vmid: '',
  limits: {
    cpu: 2,
    memory: 2 * GIB,
    disk: 20 * GIB,
    bandwidth: null,
    port_speed: '',
    backups: '',
    snapshots: '',
    ipv4_count: 1,
    ipv6_count: 0,
    address_ids: [],
  },
  addressing: 'next',
  template_uuid: '',
  account_password: '',
  ssh_keys: '',
  start_on_completion: true,
}
