/** Replies as nodes really send them: numbers may be strings, and flags are 0, 1 or absent. */
import * as v from 'valibot'

export const Numeric = v.pipe(
  v.union([v.number(), v.pipe(v.string(), v.nonEmpty(), v.transform(Number))]),
  v.finite(),
)

export const Figure = v.fallback(v.optional(Numeric), undefined)

export const Flag = v.pipe(
  v.optional(v.unknown(), 0),
  v.transform((value) => value === 1 || value === '1' || value === true),
)

export const Ignored = v.unknown()

export const Upid = v.pipe(v.string(), v.startsWith('UPID:'))

export const FreeVmid = Numeric

export const Version = v.object({ version: v.string(), simulated: Flag })

export const Config = v.pipe(
  v.record(v.string(), v.unknown()),
  v.transform((entries): Partial<Record<string, string>> => {
    const scalars = Object.entries(entries).filter(
      ([, value]) => typeof value === 'string' || typeof value === 'number',
    )
    return Object.fromEntries(scalars.map(([key, value]) => [key, String(value)]))
  }),
)
export type Config = v.InferOutput<typeof Config>

export const Status = v.object({
  status: v.optional(v.string(), 'unknown'),
  qmpstatus: v.nullish(v.string()),
  lock: v.nullish(v.string()),
  ha: v.nullish(v.object({ managed: Flag })),
  cpu: Figure,
  mem: Figure,
  maxmem: Figure,
  uptime: Figure,
})
export type Status = v.InferOutput<typeof Status>

export const Resources = v.array(
  v.object({
    ...Status.entries,
    type: v.string(),
    node: v.nullish(v.string()),
    vmid: Figure,
    maxcpu: Figure,
    maxdisk: Figure,
    template: Flag,
  }),
)

export const Nodes = v.array(v.object({ ...Status.entries, node: v.string() }))

export const Storages = v.array(
  v.object({
    storage: v.string(),
    content: v.optional(v.string(), ''),
    type: v.optional(v.string(), ''),
    shared: Flag,
    active: Flag,
    total: Figure,
    avail: Figure,
  }),
)
export type Storages = v.InferOutput<typeof Storages>

export const Volumes = v.array(
  v.object({ volid: v.string(), size: Figure, notes: v.nullish(v.string()), protected: Flag }),
)
export type Volume = v.InferOutput<typeof Volumes>[number]

export const Bridges = v.array(v.object({ iface: v.string(), type: v.nullish(v.string()) }))
export type Bridges = v.InferOutput<typeof Bridges>

/** By path, then by privilege: whether it also holds for the paths below. */
export const Permissions = v.record(v.string(), v.record(v.string(), Flag))

export const Task = v.object({ status: v.string(), exitstatus: v.nullish(v.string()) })

export const TaskLog = v.array(v.object({ t: v.string() }))

export const Tasks = v.array(v.object({ upid: v.string() }))
