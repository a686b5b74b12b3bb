import { getIso } from '@berth/contracts'
import { errorMessage, useApiQuery } from '@berth/sdk'
import { MissingPanel } from '@berth/ui'
import type { ReactNode } from 'react'
import { useParams } from 'react-router'
import { EditIsoPanel } from '../isos/edit-iso-panel.tsx'

export default function EditIsoPage(): ReactNode {
  const { node = '', iso = '' } = useParams()
  const { data, error } = useApiQuery(getIso, { params: { node, iso } })
  if (data) return <EditIsoPanel key={iso} saved={data.data} />
  return error && <MissingPanel reason={errorMessage(error)} />
}
