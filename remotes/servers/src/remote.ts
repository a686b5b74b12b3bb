import {
  getActivityChoices,
  getBackupSummary,
  getDashboard,
  getDashboardState,
  getFirewall,
  getFirewallEnforcement,
  getMailStatus,
  getPasswordStatus,
  getServer,
  getServerState,
  getTwoFactor,
  listAccountSshKeys,
  listAccountTokens,
  listActivity,
  listBackups,
  listBootDevices,
  listLanguages,
  listServerIsos,
  listServers,
  listServerSshKeys,
  listServerTemplateGroups,
  listSessions,
  listSnapshots,
} from '@berth/contracts'
import { defineRemote, preload, preloadList, reference } from '@berth/sdk/declaration'
import {
  Archive,
  Gauge,
  History,
  LayoutDashboard,
  Server,
  Settings,
  Shield,
  SquareTerminal,
} from 'lucide'
import { actions, searches } from './palette.ts'

const SETTINGS = '/servers/:server/settings'

/** By the id that the pages use, however the address spells it. Most statuses close these routes. */
const WHILE_USABLE = { params: { server: '@id' }, when: { status: null, has_machine: true } }

export default defineRemote({
  name: 'servers',
  sdk: '^1.0.0',
  searches,
  actions,
  routes: [
    {
      path: '/',
      role: 'user',
      module: 'dashboard',
      preload: [preload(getDashboard), preload(getDashboardState), preload(listActivity)],
    },
    {
      path: '/servers',
      role: 'user',
      module: 'servers',
      preload: [preloadList(listServers)],
    },
    {
      path: '/servers/:server',
      role: 'user',
      module: 'server',
      preload: [preload(getServer)],
      children: [
        {
          index: true,
          module: 'server-overview',
          preload: [preload(getServerState, WHILE_USABLE)],
        },
        { path: 'console', module: 'server-console' },
        {
          path: 'backups',
          module: 'server-backups',
          children: [
            {
              path: '',
              module: 'backup-list',
              preload: [
                preloadList(listBackups, WHILE_USABLE),
                preload(getBackupSummary, WHILE_USABLE),
              ],
              children: [
                { path: 'new', module: 'backup-new' },
                { path: 'schedule', module: 'backup-schedule' },
              ],
            },
            {
              path: 'snapshots',
              module: 'snapshot-list',
              preload: [preloadList(listSnapshots, WHILE_USABLE)],
            },
          ],
        },
        {
          path: 'firewall',
          module: 'server-firewall',
          preload: [
            preload(getFirewall, WHILE_USABLE),
            preload(getFirewallEnforcement, WHILE_USABLE),
          ],
        },
        {
          path: 'settings',
          module: 'server-settings',
          children: [
            { index: true, redirect: `${SETTINGS}/general` },
            {
              path: 'general',
              module: 'settings-general',
              preload: [preload(listServerTemplateGroups, WHILE_USABLE)],
            },
            {
              path: 'hardware',
              module: 'settings-hardware',
              preload: [
                preload(listServerIsos, WHILE_USABLE),
                preload(listBootDevices, WHILE_USABLE),
              ],
            },
            { path: 'network', module: 'settings-network' },
            {
              path: 'security',
              module: 'settings-security',
              preload: [preload(listServerSshKeys, WHILE_USABLE), preload(listAccountSshKeys)],
            },
          ],
        },
      ],
    },
    {
      path: '/activity',
      role: 'user',
      module: 'activity',
      preload: [preloadList(listActivity), preload(getActivityChoices)],
    },
    {
      path: '/account',
      role: 'user',
      module: 'account',
      children: [
        {
          index: true,
          module: 'account-profile',
          preload: [preload(listLanguages), preload(getMailStatus)],
        },
        {
          path: 'security',
          module: 'account-security',
          preload: [preload(getTwoFactor), preload(getPasswordStatus)],
        },
        {
          path: 'ssh-keys',
          module: 'account-ssh-keys',
          preload: [preload(listAccountSshKeys)],
          children: [{ path: 'new', module: 'account-ssh-key-new' }],
        },
        {
          path: 'tokens',
          module: 'account-tokens',
          preload: [preloadList(listAccountTokens)],
          children: [
            { path: 'new', module: 'account-token-new', preload: [preload(getPasswordStatus)] },
          ],
        },
        { path: 'sessions', module: 'account-sessions', preload: [preload(listSessions)] },
      ],
    },
  ],
  navigation: [
    { sidebar: 'user', label: 'dashboard', to: '/', icon: LayoutDashboard, order: 10 },
    { sidebar: 'user', label: 'servers', to: '/servers', icon: Server, order: 20 },
    { sidebar: 'user', label: 'activity', to: '/activity', icon: History, order: 30 },
    { sidebar: 'user', label: 'settings', to: '/account', icon: Settings, order: 40 },
    { sidebar: 'server', label: 'overview', to: '/servers/:server', icon: Gauge, order: 10 },
    {
      sidebar: 'server',
      label: 'console',
      to: '/servers/:server/console',
      icon: SquareTerminal,
      order: 20,
    },
    {
      sidebar: 'server',
      label: 'backups',
      to: '/servers/:server/backups',
      icon: Archive,
      order: 30,
    },
    {
      sidebar: 'server',
      label: 'firewall',
      to: '/servers/:server/firewall',
      icon: Shield,
      order: 40,
    },
    {
      sidebar: 'server',
      label: 'settings',
      to: SETTINGS,
      icon: Settings,
      order: 50,
      children: [
        { label: 'general', to: `${SETTINGS}/general` },
        { label: 'hardware', to: `${SETTINGS}/hardware` },
        { label: 'network', to: `${SETTINGS}/network` },
        { label: 'security', to: `${SETTINGS}/security` },
      ],
    },
  ],
  crumbs: [
    { path: '/', label: 'overview' },
    { path: '/servers', label: 'servers' },
    {
      path: '/servers/:server',
      label: 'server',
      entity: { endpoint: reference(getServer), field: 'name' },
    },
    { path: '/servers/:server/firewall', label: 'firewall' },
    { path: '/servers/:server/console', label: 'console' },
    { path: '/servers/:server/backups', label: 'backups' },
    { path: '/servers/:server/backups/new', label: 'newBackup' },
    { path: '/servers/:server/backups/schedule', label: 'backupSchedule' },
    { path: '/servers/:server/backups/snapshots', label: 'snapshots' },
    { path: SETTINGS, label: 'settings' },
    { path: `${SETTINGS}/general`, label: 'general' },
    { path: `${SETTINGS}/hardware`, label: 'hardware' },
    { path: `${SETTINGS}/network`, label: 'network' },
    { path: `${SETTINGS}/security`, label: 'security' },
    { path: '/activity', label: 'activity' },
    { path: '/account', label: 'account' },
    { path: '/account/security', label: 'accountSecurity' },
    { path: '/account/ssh-keys', label: 'accountSshKeys' },
    { path: '/account/ssh-keys/new', label: 'accountNewSshKey' },
    { path: '/account/tokens', label: 'accountTokens' },
    { path: '/account/tokens/new', label: 'accountNewToken' },
    { path: '/account/sessions', label: 'accountSessions' },
  ],
})
