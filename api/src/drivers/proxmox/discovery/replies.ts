import * as v from 'valibot'
import { Figure, Flag } from '../replies.ts'

const Text = v.nullish(v.string())

/** An entry for each member and, unless it stands alone, one for the cluster. */
export const ClusterStatus = v.array(
  v.object({ type: v.string(), name: v.string(), ip: Text, local: Flag, quorate: Flag }),
)
export type ClusterStatus = v.InferOutput<typeof ClusterStatus>

export const CertificateFiles = v.array(v.object({ filename: Text, fingerprint: Text }))

export const Hosts = v.array(
  v.object({
    node: v.string(),
    status: Text,
    maxcpu: Figure,
    maxmem: Figure,
    ssl_fingerprint: Text,
  }),
)
export type Host = v.InferOutput<typeof Hosts>[number]

export const Guests = v.array(
  v.object({ type: v.string(), node: Text, vmid: Figure, template: Flag }),
)
export type Guests = v.InferOutput<typeof Guests>
