import { getAdminServer } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { PageBoundary } from '@berth/ui'
import { toast } from '@berth/ui/core'
import { type ReactNode, useEffect } from 'react'
import { useTranslation } from 'react-i18next'
import { Navigate, useParams } from 'react-router'
import { ServerFrame } from '../server/server-frame.tsx'

export default function ServerLayout(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { server = '' } = useParams()
  const query = useApiQuery(getAdminServer, { params: { server } })
  // A reply that is followed by a 404 is of a server that was deleted while on screen.
  const deletedName = query.error?.status === 404 ? query.data?.data.name : undefined
  useEffect(() => {
    if (deletedName) toast.success(t('deleted', { name: deletedName }), { id: server })
  }, [deletedName, server, t])

  if (deletedName) return <Navigate to="/admin/servers" replace />
  return (
    <PageBoundary key={server} query={query}>
      {({ data }) => <ServerFrame server={data} />}
    </PageBoundary>
  )
}
