/** The one list of what Berth's token needs. The checks, the set-up page and the docs follow it. */

/** By what they are held on. Servers do not work without these. */
export const ROLE = {
  machines: [
    'VM.Allocate',
    'VM.Audit',
    'VM.Backup',
    'VM.Clone',
    'VM.Config.CDROM',
    'VM.Config.CPU',
    'VM.Config.Cloudinit',
    'VM.Config.Disk',
    'VM.Config.Memory',
    'VM.Config.Network',
    'VM.Config.Options',
    'VM.Console',
    'VM.PowerMgmt',
    'VM.Snapshot',
  ],
  node: ['Sys.Audit'],
  storage: ['Datastore.AllocateSpace'],
  bridge: ['SDN.Use'],
}

/** Only to download ISOs and to delete their files. */
export const ISO_PRIVILEGES = {
  node: ['Sys.AccessNetwork'],
  storage: ['Datastore.Allocate', 'Datastore.AllocateTemplate'],
}

/** Only to move servers between the members of a cluster. */
export const MOVE_PRIVILEGES = ['VM.Migrate']

/** The guest agent's privilege was renamed in version 9, which refuses the old name. */
export function machinePrivileges(majorVersion: number): string[] {
  return [...ROLE.machines, majorVersion >= 9 ? 'VM.GuestAgent.Unrestricted' : 'VM.Monitor']
}

export function rolePrivileges(majorVersion: number): string[] {
  const all = [
    machinePrivileges(majorVersion),
    ...Object.values(ROLE),
    ...Object.values(ISO_PRIVILEGES),
    MOVE_PRIVILEGES,
  ]
  return [...new Set(all.flat())].toSorted()
}
