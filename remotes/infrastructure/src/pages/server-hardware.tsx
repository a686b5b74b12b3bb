import type { ReactNode } from 'react'
import { ResourcesCard } from '../server/server-cards.tsx'
import { useServer } from '../server/use-server.ts'

export default function ServerHardwarePage(): ReactNode {
  return <ResourcesCard server={useServer().server} />
}
