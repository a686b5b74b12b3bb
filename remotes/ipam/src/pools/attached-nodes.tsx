import type { AddressPool } from '@berth/contracts'
import { Inline, TextLink } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useNodes } from './use-nodes.ts'

const NAMED = 5

export function AttachedNodes({ pool }: { pool: AddressPool }): ReactNode {
  const { t } = useTranslation('ipam')
  const named = useNodes(pool.node_ids).slice(0, NAMED)
  const others = pool.nodes_count - named.length
  return (
    <Inline gap={6}>
      <span>{t('pool.attachedTo')}</span>
      {named.map(({ id, name }, index) => (
        <span key={id}>
          <TextLink to={`/admin/nodes/${id}`}>{name}</TextLink>
          {index < named.length - 1 && ','}
        </span>
      ))}
      {others > 0 && t(named.length > 0 ? 'pool.more' : 'pool.nodeCount', { count: others })}
    </Inline>
  )
}
