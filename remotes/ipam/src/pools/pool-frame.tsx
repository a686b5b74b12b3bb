import type { AddressPool } from '@berth/contracts'
import { Badge, Page, usePanelRoutes } from '@berth/ui'
import { Alert, ButtonLink, Menu } from '@berth/ui/core'
import { Pencil, Plus, Trash2 } from 'lucide'
import { type ReactNode, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import { useNavigate } from 'react-router'
import { UsageMap } from '../map/usage-map.tsx'
import { AttachedNodes } from './attached-nodes.tsx'
import { usePoolDeletion } from './use-pool-deletion.ts'

/** A pool's heading, actions and map, above its addresses. */
export function PoolFrame(props: { pool: AddressPool; children: ReactNode }): ReactNode {
  const { t } = useTranslation('ipam')
  const { pool } = props
  const panels = usePanelRoutes(`/admin/ipam/${pool.id}/addresses`)
  const navigate = useNavigate()
  const deletePool = usePoolDeletion()
  const list = useRef<HTMLDivElement>(null)
  const showList = (): void => list.current?.scrollIntoView({ block: 'nearest' })
  const edit = panels.to('edit-pool')

  async function remove(): Promise<void> {
    if (await deletePool(pool)) await navigate('/admin/ipam', { replace: true })
  }

  return (
    <Page
      title={pool.name}
      badges={pool.vlan !== null && <Badge>{t('pool.vlanTag', { vlan: pool.vlan })}</Badge>}
      description={pool.nodes_count > 0 && <AttachedNodes pool={pool} />}
      actions={
        <>
          <ButtonLink to={edit} icon={Pencil}>
            {t('pool.edit')}
          </ButtonLink>
          <Menu
            label={t('pool.moreActions')}
            items={[
              {
                label: t('pool.delete'),
                icon: Trash2,
                danger: true,
                onSelect: () => void remove(),
              },
            ]}
          >
            {t('pool.menu')}
          </Menu>
          <ButtonLink to={panels.to('new')} variant="primary" icon={Plus}>
            {t('add.title')}
          </ButtonLink>
        </>
      }
    >
      {pool.nodes_count === 0 && (
        <Alert
          tone="warning"
          title={t('pool.unattached')}
          action={
            <ButtonLink to={edit} size="small">
              {t('pool.attach')}
            </ButtonLink>
          }
        >
          {t('pool.unattachedHint')}
        </Alert>
      )}
      {pool.addresses_count > 0 && <UsageMap pool={pool.id} onEntry={showList} />}
      <div ref={list}>{props.children}</div>
    </Page>
  )
}
