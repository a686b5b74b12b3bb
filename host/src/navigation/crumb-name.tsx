import { referenceQuery } from '@berth/sdk/host'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import type { Crumb } from './crumbs.ts'

/** The name of the entity behind a crumb, else its label. */
export function CrumbName({ crumb: { label, entity } }: { crumb: Crumb }): ReactNode {
  return entity ? <EntityName {...entity} fallback={label} /> : label
}

function EntityName(props: NonNullable<Crumb['entity']> & { fallback: string }): ReactNode {
  const { source, params, fallback } = props
  const { data: reply } = useQuery({
    ...referenceQuery<{ data?: Record<string, unknown> }>(source.endpoint, { params }),
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  })
  const name = reply?.data?.[source.field]
  return typeof name === 'string' ? name : fallback
}
