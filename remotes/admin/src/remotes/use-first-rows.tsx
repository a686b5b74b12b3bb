import { Inline } from '@berth/ui'
import { Button } from '@berth/ui/core'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'

const FIRST_ROWS = 8

/** The start of a long list, and the button that shows the rest. */
export function useFirstRows<Row>(
  rows: readonly Row[],
): [shown: readonly Row[], toggle: ReactNode] {
  const { t } = useTranslation('admin', { keyPrefix: 'remotes' })
  const [all, setAll] = useState(false)
  const toggle = rows.length > FIRST_ROWS && (
    <Inline>
      <Button size="small" aria-expanded={all} onClick={() => setAll(!all)}>
        {all ? t('showFewer') : t('showAll', { total: rows.length })}
      </Button>
    </Inline>
  )
  return [all ? rows : rows.slice(0, FIRST_ROWS), toggle]
}
