import { getMailStatus, getUser, listUsers } from '@berth/contracts'
import { defineRemote, reference } from '@berth/sdk/declaration'
import { Users } from 'lucide'
import { actions, searches } from './palette.ts'

export default defineRemote({
  name: 'admin',
  sdk: '^1.0.0',
  searches,
  actions,
  routes: [
    {
      path: '/admin/users',
      role: 'admin',
      module: 'users',
      preload: [reference(listUsers)],
      children: [{ path: 'new', module: 'new-user', preload: [reference(getMailStatus)] }],
    },
    {
      path: '/admin/users/:user',
      role: 'admin',
      module: 'user',
      preload: [reference(getUser)],
      children: [
        { index: true, module: 'user-overview', preload: [reference(getMailStatus)] },
        { path: 'settings', redirect: '/admin/users/:user/settings/general' },
        { path: 'settings/general', module: 'user-settings' },
      ],
    },
  ],
  navigation: [{ sidebar: 'admin', label: 'users', to: '/admin/users', icon: Users, order: 50 }],
  crumbs: [
    { path: '/admin/users', label: 'users' },
    { path: '/admin/users/new', label: 'new' },
    {
      path: '/admin/users/:user',
      label: 'user',
      entity: { endpoint: reference(getUser), field: 'name' },
    },
    { path: '/admin/users/:user/settings', label: 'settings' },
    { path: '/admin/users/:user/settings/general', label: 'general' },
  ],
})
