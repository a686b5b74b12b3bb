import { getUser } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { Page, PageBoundary, Tabs, WithId } from '@berth/ui'
import { ButtonLink } from '@berth/ui/core'
import { History, Server } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Outlet } from 'react-router'
import { RoleBadge } from '../users/role-badge.tsx'

export default function UserLayout(): ReactNode {
  return <WithId param="user">{(id) => <LoadedUser id={id} />}</WithId>
}

function LoadedUser({ id }: { id: number }): ReactNode {
  const { t } = useTranslation('admin')
  const query = useApiQuery(getUser, { params: { user: id } })
  const base = `/admin/users/${id}`
  return (
    <PageBoundary query={query}>
      {({ data: user }) => (
        <Page
          title={user.name}
          description={user.email}
          badges={<RoleBadge user={user} />}
          actions={
            <>
              <ButtonLink to={`/admin/activity?user_id=${id}`} icon={History}>
                {t('users.showActivity')}
              </ButtonLink>
              <ButtonLink to={`${base}/servers`} icon={Server}>
                {t('users.showServers')}
              </ButtonLink>
            </>
          }
        >
          <Tabs
            label={t('user.sections')}
            tabs={[
              { to: base, label: t('user.overview'), end: true },
              { to: `${base}/settings/general`, label: t('user.settings') },
            ]}
          />
          <Outlet context={user} />
        </Page>
      )}
    </PageBoundary>
  )
}
