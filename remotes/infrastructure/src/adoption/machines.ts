import type { UnmanagedMachine } from '@berth/contracts'
import { useTranslation } from 'react-i18next'

export function nameOf({ name, vmid }: Pick<UnmanagedMachine, 'name' | 'vmid'>): string {
  return name ?? `VM ${vmid}`
}

/** Why a VM cannot be adopted, or else whose marker it carries. */
export function useRemark(): (machine: UnmanagedMachine) => string | undefined {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'adoption' })
  return ({ obstacle, marker }) => {
    if (obstacle) return t(`obstacle.${obstacle.kind}`, obstacle.kind, { detail: obstacle.detail })
    return marker ? t(`marker.${marker}`, marker) : undefined
  }
}
