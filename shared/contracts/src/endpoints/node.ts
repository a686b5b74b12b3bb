import * as v from 'valibot'
import { limitationSchema } from '../limitations.ts'
import { message } from '../messages.ts'

/** A host that runs servers, with Proxmox VE or with libvirt. */
export const nodeSchema = v.object({
  id: v.number(),
  location_id: v.number(),
  location_short_code: v.string(),
  name: v.string(),
  /** It never changes. To learn what a node can do, read `limitations` instead. */
  driver: v.optional(v.picklist(['proxmox', 'libvirt'])),
  /** How a libvirt node is reached. Null for Proxmox. */
  via: v.optional(v.nullable(v.picklist(['ssh', 'local']))),
  /** The node's name inside Proxmox. For a libvirt node, `libvirt`. */
  cluster: v.string(),
  /** The same for all members of one cluster. A lone node has its own. */
  cluster_id: v.optional(v.number()),
  /** Null for a lone node. */
  cluster_name: v.optional(v.nullable(v.string())),
  /** Every member's name inside Proxmox, added to the panel or not. */
  cluster_members: v.optional(v.array(v.string())),
  /** The host name or IP address of Proxmox's API, or of the SSH server. For a local node, `localhost`. */
  fqdn: v.string(),
  port: v.number(),
  /** True: any certificate from a trusted authority. False: only `tls_fingerprint`. */
  verify_tls: v.boolean(),
  tls_fingerprint: v.nullable(v.string()),
  /** Of Proxmox's API token. Its secret is never shown. Empty for a libvirt node. */
  token_id: v.string(),
  ssh_user: v.optional(v.nullable(v.string())),
  /** The fingerprint of the one host key that is accepted. */
  ssh_host_key: v.optional(v.nullable(v.string())),
  /** Of the key that Berth signs in with, as a line for `authorized_keys`. */
  ssh_public_key: v.optional(v.nullable(v.string())),
  /** Physical, in bytes. */
  memory: v.number(),
  /** The percentage that may be sold on top. */
  memory_overallocate: v.number(),
  /** Bytes that may be sold: `memory` with its overallocation. */
  memory_capacity: v.number(),
  /** Bytes that its servers have, with those that are moving to it. */
  memory_allocated: v.number(),
  /** Physical, in bytes. */
  disk: v.number(),
  /** The percentage that may be sold on top. */
  disk_overallocate: v.number(),
  /** Bytes that may be sold: `disk` with its overallocation. */
  disk_capacity: v.number(),
  /** Bytes that its servers have, with those that are moving to it. */
  disk_allocated: v.number(),
  /** The storage for servers' disks. */
  vm_storage: v.string(),
  backup_storage: v.string(),
  iso_storage: v.string(),
  /** The bridge that servers are attached to. */
  network: v.string(),
  /** Its console gateway, if any. */
  coterm_id: v.nullable(v.number()),
  servers_count: v.number(),
  /** Null while it is in service. In maintenance it gets no new servers. */
  maintenance: v.optional(v.nullable(v.object({ since: v.string(), moves_servers: v.boolean() }))),
  simulated: v.boolean(),
  /** As the node last reported them. */
  limitations: v.optional(v.array(limitationSchema)),
  health: v.object({
    state: v.picklist(['unknown', 'online', 'offline']),
    /** Why it is offline. */
    problem: v.nullable(message()),
    version: v.nullable(v.string()),
    last_seen_at: v.nullable(v.string()),
    /** 0 to 1. */
    cpu_used: v.nullable(v.number()),
    /** Bytes. */
    memory_used: v.nullable(v.number()),
  }),
})
export type Node = v.InferOutput<typeof nodeSchema>
