import type { Endpoint, ReplyOf, RequestOf } from '@berth/contracts'
import { errorMessage, useApiQuery } from '@berth/sdk'
import type { ReactNode } from 'react'
import { useParams } from 'react-router'
import { parseId } from './ids.ts'
import { MissingPanel } from './missing-panel.tsx'

interface Props<E extends Endpoint> {
  /** The path parameter that holds the item's id. */
  param: string
  endpoint: E
  request: (id: number) => RequestOf<E>
  /** What to say of a parameter that is no id. */
  missing: string
  children: (reply: ReplyOf<E>) => ReactNode
}

/** Reads the item that a side panel is about, and mounts the panel anew for each. */
export function PanelItem<E extends Endpoint>(props: Props<E>): ReactNode {
  const id = parseId(useParams()[props.param])
  if (id === null) return <MissingPanel reason={props.missing} />
  return <Loaded key={id} {...props} id={id} />
}

function Loaded<E extends Endpoint>(props: Props<E> & { id: number }): ReactNode {
  const { data, error } = useApiQuery(props.endpoint, props.request(props.id))
  if (data) return props.children(data)
  return error && <MissingPanel reason={errorMessage(error)} />
}
