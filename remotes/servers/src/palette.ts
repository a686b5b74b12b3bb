import { listServers } from '@berth/contracts'
import {
  type ActionDeclaration,
  type IconData,
  reference,
  type SearchDeclaration,
} from '@berth/sdk/declaration'
import { Archive, Braces, CalendarClock, KeyRound, Server, Settings, ShieldCheck } from 'lucide'

export const searches: SearchDeclaration[] = [
  {
    role: 'user',
    label: 'yourServers',
    icon: Server,
    order: 10,
    endpoint: reference(listServers),
    query: { sort: 'name' },
    title: 'name',
    detail: 'hostname',
    to: '/servers/:id',
    list: '/servers',
  },
]

/** A page of the open server, by what customers come to do there. */
function onServer(label: string, icon: IconData, page: string): ActionDeclaration {
  return { role: 'user', sidebar: 'server', label, icon, to: `/servers/:server/${page}` }
}

export const actions: ActionDeclaration[] = [
  onServer('createBackup', Archive, 'backups/new'),
  onServer('scheduleBackups', CalendarClock, 'backups/schedule'),
  onServer('takeSnapshot', Archive, 'backups/snapshots'),
  onServer('secureServer', KeyRound, 'settings/security'),
  onServer('renameServer', Settings, 'settings/general'),
  onServer('reinstall', Settings, 'settings/general'),
  onServer('mountIso', Settings, 'settings/hardware'),
  onServer('setNameservers', Settings, 'settings/network'),
  { role: 'user', label: 'addSshKey', icon: KeyRound, to: '/account/ssh-keys/new' },
  { role: 'user', label: 'createToken', icon: Braces, to: '/account/tokens/new' },
  { role: 'user', label: 'secureAccount', icon: ShieldCheck, to: '/account/security' },
  { role: 'user', label: 'seeSessions', icon: ShieldCheck, to: '/account/sessions' },
  { role: 'user', label: 'editProfile', icon: Settings, to: '/account' },
]
