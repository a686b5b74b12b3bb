import {
  getMailStatus,
  getRemotes,
  getSettings,
  getUser,
  getWebhook,
  getWebhookDelivery,
  listLoadErrors,
  listPublishedVersions,
  listTokens,
  listUsers,
  listWebhookDeliveries,
  listWebhookEventTypes,
  listWebhooks,
} from '@berth/contracts'
import { defineRemote, preload, preloadList, reference } from '@berth/sdk/declaration'
import { Blocks, KeyRound, Settings, Users, Webhook } from 'lucide'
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
      preload: [preloadList(listUsers)],
      children: [{ path: 'new', module: 'new-user', preload: [preload(getMailStatus)] }],
    },
    {
      path: '/admin/users/:user',
      role: 'admin',
      module: 'user',
      preload: [preload(getUser)],
      children: [
        { index: true, module: 'user-overview', preload: [preload(getMailStatus)] },
        { path: 'settings', redirect: '/admin/users/:user/settings/general' },
        { path: 'settings/general', module: 'user-settings' },
      ],
    },
    {
      path: '/admin/tokens',
      role: 'admin',
      module: 'tokens',
      preload: [preloadList(listTokens)],
      children: [{ path: 'new', module: 'new-token' }],
    },
    {
      path: '/admin/webhooks',
      role: 'admin',
      module: 'webhooks',
      preload: [preloadList(listWebhooks)],
      children: [{ path: 'new', module: 'new-webhook', preload: [preload(listWebhookEventTypes)] }],
    },
    {
      path: '/admin/webhooks/:webhook',
      role: 'admin',
      module: 'webhook',
      preload: [preload(getWebhook), preloadList(listWebhookDeliveries)],
      children: [
        { path: 'edit', module: 'webhook-edit', preload: [preload(listWebhookEventTypes)] },
        { path: 'deliveries', redirect: '/admin/webhooks/:webhook' },
        {
          path: 'deliveries/:delivery',
          module: 'webhook-delivery',
          preload: [preload(getWebhookDelivery)],
        },
      ],
    },
    {
      path: '/admin/remotes',
      role: 'admin',
      module: 'remotes',
      preload: [preload(getRemotes), preload(listPublishedVersions)],
    },
    {
      path: '/admin/remotes/:remote',
      role: 'admin',
      module: 'remote',
      preload: [preload(getRemotes), preload(listPublishedVersions), preload(listLoadErrors)],
    },
    {
      path: '/admin/settings',
      role: 'admin',
      module: 'settings',
      preload: [preload(getSettings)],
    },
  ],
  navigation: [
    { sidebar: 'admin', label: 'users', to: '/admin/users', icon: Users, order: 50 },
    { sidebar: 'admin', label: 'tokens', to: '/admin/tokens', icon: KeyRound, order: 80 },
    { sidebar: 'admin', label: 'webhooks', to: '/admin/webhooks', icon: Webhook, order: 82 },
    { sidebar: 'admin', label: 'remotes', to: '/admin/remotes', icon: Blocks, order: 85 },
    { sidebar: 'admin', label: 'settings', to: '/admin/settings', icon: Settings, order: 90 },
  ],
  crumbs: [
    { path: '/admin/users', label: 'users' },
    { path: '/admin/users/new', label: 'newUser' },
    {
      path: '/admin/users/:user',
      label: 'user',
      entity: { endpoint: reference(getUser), field: 'name' },
    },
    { path: '/admin/users/:user/settings', label: 'settings' },
    { path: '/admin/users/:user/settings/general', label: 'general' },
    { path: '/admin/tokens', label: 'tokens' },
    { path: '/admin/tokens/new', label: 'newToken' },
    { path: '/admin/webhooks', label: 'webhooks' },
    { path: '/admin/webhooks/new', label: 'newWebhook' },
    {
      path: '/admin/webhooks/:webhook',
      label: 'webhook',
      entity: { endpoint: reference(getWebhook), field: 'description' },
    },
    { path: '/admin/webhooks/:webhook/edit', label: 'editWebhook' },
    { path: '/admin/webhooks/:webhook/deliveries', label: 'deliveries' },
    {
      path: '/admin/webhooks/:webhook/deliveries/:delivery',
      label: 'delivery',
      entity: { endpoint: reference(getWebhookDelivery), field: 'event' },
    },
    { path: '/admin/remotes', label: 'remotes' },
    { path: '/admin/settings', label: 'adminSettings' },
  ],
})
