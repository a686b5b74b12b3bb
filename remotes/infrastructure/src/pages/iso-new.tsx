import type { ReactNode } from 'react'
import { NewIsoPanel } from '../isos/new-iso-panel.tsx'

export default function NewIsoPage(): ReactNode {
  return <NewIsoPanel />
}
