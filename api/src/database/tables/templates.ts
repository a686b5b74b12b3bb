import type { Template } from '@berth/contracts'
import type { Generated } from 'kysely'

export interface TemplateGroupTable {
  id: Generated<number>
  uuid: Generated<string>
  node_id: number
  name: string
  hidden: Generated<boolean>
  position: number
}

export interface TemplateTable {
  id: Generated<number>
  uuid: Generated<string>
  group_id: number
  name: string
  vmid: number
  os_family: Generated<Template['os_family']>
  login_user: string | null
  /** The image's size when it was registered: the least that a server can have. */
  disk: number
  hidden: Generated<boolean>
  position: number
}
