import type { ReactNode } from 'react'
import { AdoptionNotice } from '../adoption/notice.tsx'
import { HardwareForm } from '../server/hardware-form.tsx'
import { NodeDownNotice } from '../server/notices.tsx'
import { useServer } from '../server/use-server.ts'

export default function ServerHardwarePage(): ReactNode {
  const { server } = useServer()
  return (
    <>
      <NodeDownNotice server={server} />
      <AdoptionNotice server={server} />
      <HardwareForm server={server} />
    </>
  )
}
