import type { DriftFinding } from '@berth/contracts'
import type { Tone } from '@berth/ui/core'
import { css } from 'goober'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { FindingActions } from './finding-actions.tsx'
import { DifferenceText } from './difference.tsx'

const parts = css`
  display: grid;
  gap: 6px;
  min-width: 0;
  max-width: 760px;
  overflow-wrap: anywhere;
  & > p[data-help] { color: var(--content-muted); }
  & > :last-child { margin-top: 4px; }
`

/** These leave a server out of the panel's hands. */
const GRAVE: readonly DriftFinding['kind'][] = [
  'foreign',
  'missing',
  'moved',
  'elsewhere',
  'started',
]

export function toneOf({ kind }: DriftFinding): Tone {
  return GRAVE.includes(kind) ? 'danger' : 'warning'
}

/** What differs, why the panel has left it, and what an admin can do. */
export function FindingText({ finding }: { finding: DriftFinding }): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'drift' })
  const { kind, obstacle, dismissed_by: name } = finding
  return (
    <div className={parts}>
      <DifferenceText difference={finding} />
      {obstacle && <p>{obstacle}</p>}
      <p data-help>{name === null ? t(`kinds.${kind}.help`, '') : t('dismissedBy', { name })}</p>
      <FindingActions finding={finding} />
    </div>
  )
}
