import type { Server } from '@berth/contracts'
import type { ReactNode } from 'react'
import { useOutletContext } from 'react-router'
import { ResourceList } from '../server/resources-card.tsx'
import { Setting } from '../setting.tsx'
import { BootOrder } from '../settings/boot-order.tsx'
import { Isos } from '../settings/isos.tsx'

export default function HardwareSettingsPage(): ReactNode {
  const server = useOutletContext<Server>()
  return (
    <>
      <Setting area="settings" name="resources">
        <ResourceList server={server} />
      </Setting>
      <Isos server={server} />
      <BootOrder server={server} />
    </>
  )
}
