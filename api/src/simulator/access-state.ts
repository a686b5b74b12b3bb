import * as v from 'valibot'

const User = v.object({
  userid: v.string(),
  password: v.string(),
  groups: v.array(v.string()),
  /** In seconds; 0 for never. */
  expire: v.number(),
  /** They go when the user does. */
  grants: v.array(v.object({ path: v.string(), role: v.string() })),
  logins: v.array(v.object({ ticket: v.string(), csrf: v.string(), issuedAt: v.number() })),
})
export type User = v.InferOutput<typeof User>

export const AccessState = v.object({
  users: v.array(User),
  groups: v.array(v.string()),
  /** Each with its privileges. */
  roles: v.record(v.string(), v.array(v.string())),
})
export type AccessState = v.InferOutput<typeof AccessState>

/** As an operator leaves it who has prepared the cluster for a coterm. */
export function preparedAccess(): AccessState {
  return {
    users: [],
    groups: ['berth-consoles'],
    roles: {
      NoAccess: [],
      PVETemplateUser: ['VM.Audit', 'VM.Clone'],
      BerthConsole: ['VM.Console'],
    },
  }
}
