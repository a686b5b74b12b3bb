import { exportAddresses, getAddressPool, listPoolAddresses, urlFor } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { EmptyState, Inline, PageBoundary, Section, usePanelRoutes, WithId } from '@berth/ui'
import { ButtonLink } from '@berth/ui/core'
import { Download, Network, Plus, Upload } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Outlet } from 'react-router'
import { AddressTable, useAddressList } from '../addresses/address-table.tsx'
import { PoolFrame } from '../pools/pool-frame.tsx'

export default function PoolAddressesPage(): ReactNode {
  return <WithId param="pool">{(id) => <PoolAddresses pool={id} />}</WithId>
}

function PoolAddresses({ pool }: { pool: number }): ReactNode {
  const { t } = useTranslation('ipam')
  const panels = usePanelRoutes(`/admin/ipam/${pool}/addresses`)
  const list = useAddressList()
  const details = useApiQuery(getAddressPool, { params: { pool } })
  const addresses = useApiQuery(listPoolAddresses, {
    params: { pool },
    query: { ...list.query, include: 'server' },
  })
  const empty = (
    <EmptyState
      icon={Network}
      title={t('addresses.none')}
      message={t('addresses.noneHint')}
      action={
        <ButtonLink to="new" icon={Plus}>
          {t('add.title')}
        </ButtonLink>
      }
    />
  )
  return (
    <PageBoundary query={details}>
      {({ data }) => (
        <PoolFrame pool={data}>
          <Section
            title={t('addresses.title')}
            actions={
              <Inline>
                <ButtonLink to={panels.to('import')} size="small" icon={Upload}>
                  {t('import.open')}
                </ButtonLink>
                <ButtonLink
                  to={urlFor(exportAddresses.path, { pool })}
                  size="small"
                  icon={Download}
                  reloadDocument
                  download
                >
                  {t('addresses.export')}
                </ButtonLink>
              </Inline>
            }
          >
            <AddressTable query={addresses} list={list} empty={empty} />
          </Section>
          <Outlet />
        </PoolFrame>
      )}
    </PageBoundary>
  )
}
