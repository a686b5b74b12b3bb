import type { Address } from '@berth/contracts'

export type DialogKind = 'assign' | 'edit' | 'reserve'

export interface EntryDialogProps {
  entry: Address
  open: boolean
  onClose: () => void
}

export function paramsOf(entry: Address): { pool: number; address: number } {
  return { pool: entry.address_pool_id, address: entry.id }
}
