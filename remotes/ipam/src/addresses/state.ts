import type { AddressState } from '@berth/contracts'
import type { Tone } from '@berth/ui/core'

export const TONES: Record<AddressState, Tone> = {
  free: 'success',
  assigned: 'info',
  reserved: 'warning',
  releasing: 'neutral',
}
