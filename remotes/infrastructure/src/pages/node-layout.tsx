import { getNode } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { PageBoundary, WithId } from '@berth/ui'
import type { ReactNode } from 'react'
import { Outlet } from 'react-router'

export default function NodeLayout(): ReactNode {
  return <WithId param="node">{(id) => <LoadedNode id={id} />}</WithId>
}

function LoadedNode({ id }: { id: number }): ReactNode {
  const query = useApiQuery(getNode, { params: { node: id } })
  return <PageBoundary query={query}>{({ data }) => <Outlet context={data} />}</PageBoundary>
}
