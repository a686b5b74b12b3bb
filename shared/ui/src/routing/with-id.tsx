import { NotFoundPage } from '@berth/ui/core'
import { Fragment, type ReactNode } from 'react'
import { useParams } from 'react-router'
import { parseId } from './ids.ts'

interface Props {
  param: string
  children: (id: number) => ReactNode
}

/** Mounts its child anew for each id in the path. Anything but a positive integer is a 404. */
export function WithId({ param, children }: Props): ReactNode {
  const id = parseId(useParams()[param])
  return id === null ? <NotFoundPage /> : <Fragment key={id}>{children(id)}</Fragment>
}
