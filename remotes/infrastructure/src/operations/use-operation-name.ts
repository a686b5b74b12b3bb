import type { Operation } from '@berth/contracts'
import { useTranslation } from 'react-i18next'

type Named = Pick<Operation, 'kind'> & { subject?: string | null }

/** "Backup", or for a power action, which one. */
export function useOperationName(): (operation: Named) => string {
  const { t } = useTranslation('infrastructure')
  return ({ kind, subject }) => {
    const name = t([`operation.kind.${kind}`, 'operation.kind.other'])
    return kind === 'power' && subject ? t(`operation.power.${subject}`, name) : name
  }
}
