import { getUser } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { Page, PageBoundary, WithId } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { CreateServerLink } from '../servers/create-server-link.tsx'
import { ServerList } from '../servers/server-list.tsx'

export default function UserServersPage(): ReactNode {
  return <WithId param="user">{(id) => <UserServers id={id} />}</WithId>
}

function UserServers({ id }: { id: number }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const query = useApiQuery(getUser, { params: { user: id } })
  return (
    <PageBoundary query={query}>
      {({ data: user }) => (
        <Page
          title={t('servers.title')}
          description={t('servers.ofUser', { name: user.name, email: user.email })}
          actions={<CreateServerLink user={id} />}
        >
          <ServerList user={id} />
        </Page>
      )}
    </PageBoundary>
  )
}
