import { listUsers, type User } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import {
  Badge,
  EmptyState,
  ListFilter,
  NameCell,
  Page,
  QueryTable,
  Time,
  useListState,
  usePanelRoutes,
} from '@berth/ui'
import { ButtonLink, type MenuItem } from '@berth/ui/core'
import { Pencil, Plus, Server, Trash2, Users } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Outlet } from 'react-router'
import { RoleBadge } from '../users/role-badge.tsx'
import { ServersLink } from '../users/servers-link.tsx'
import { TwoFactorBadge } from '../users/two-factor-badge.tsx'
import { useUserDeletion } from '../users/use-user-deletion.ts'

export default function UsersPage(): ReactNode {
  const { t } = useTranslation('admin')
  const panels = usePanelRoutes('/admin/users')
  const list = useListState({ filters: ['role'] })
  const query = useApiQuery(listUsers, { query: list.query })
  const deletionOf = useUserDeletion()

  function menuOf(user: User): MenuItem[] {
    const { disabledReason, run } = deletionOf(user)
    const onSelect = (): void => void run()
    return [
      { label: t('users.edit'), icon: Pencil, to: `/admin/users/${user.id}/settings/general` },
      { label: t('users.showServers'), icon: Server, to: `/admin/users/${user.id}/servers` },
      'separator',
      { label: t('delete.verb'), icon: Trash2, danger: true, disabledReason, onSelect },
    ]
  }

  const create = (
    <ButtonLink to={panels.to('new')} variant="primary" icon={Plus}>
      {t('create.title')}
    </ButtonLink>
  )
  return (
    <Page title={t('users.title')} description={t('users.description')} actions={create}>
      <QueryTable
        label={t('users.title')}
        searchLabel={t('users.search')}
        query={query}
        list={list}
        filters={
          <ListFilter
            list={list}
            name="role"
            label={t('user.role')}
            options={[
              { value: 'admin', label: t('user.admin') },
              { value: 'customer', label: t('user.customer') },
            ]}
          />
        }
        rowKey={(user) => user.id}
        rowName={(user) => user.name}
        rowMenu={menuOf}
        columns={[
          {
            header: t('user.name'),
            sort: 'name',
            cell: ({ id, name, email, has_password }) => (
              <NameCell
                to={`/admin/users/${id}`}
                name={name}
                detail={email}
                badge={!has_password && <Badge tone="warning">{t('user.noPassword')}</Badge>}
              />
            ),
          },
          { header: t('user.role'), cell: (user) => <RoleBadge user={user} /> },
          {
            header: t('twoFactor.column'),
            secondary: true,
            cell: (user) => <TwoFactorBadge user={user} />,
          },
          {
            header: t('user.servers'),
            sort: 'servers_count',
            secondary: true,
            cell: (user) => <ServersLink user={user} />,
          },
          {
            header: t('user.created'),
            sort: 'created_at',
            secondary: true,
            cell: (user) => <Time value={user.created_at} />,
          },
        ]}
        empty={<EmptyState icon={Users} title={t('users.none')} message={t('users.noneHint')} />}
      />
      <Outlet />
    </Page>
  )
}
