import type { MoveTarget, moveServer } from '@berth/contracts'
import { type FieldProps, formatBytes, RadioField } from '@berth/ui'
import { Alert, Button } from '@berth/ui/core'
import { css } from 'goober'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type * as v from 'valibot'
import { shortlist } from './shortlist.ts'

/** Of a hundred nodes, most are in other clusters. */
const MOST_RULED_OUT = 5

const oneToARow = css`
  && fieldset > div > div { flex-basis: 100%; }
  && fieldset > div > div:has(:disabled) { border-style: dashed; }
  && input:disabled + label { color: var(--content-muted); cursor: not-allowed; }
  small { white-space: pre-line; overflow-wrap: anywhere; }
`

interface Props extends Pick<FieldProps<v.InferInput<typeof moveServer.body>>, 'form'> {
  targets: MoveTarget[]
}

/** The other nodes, with their room or with what is in the way. */
export function TargetField({ form, targets }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const chosen = targets.find(({ id }) => id === form.watch('node_id'))
  const [showsAll, setShowsAll] = useState(false)
  const shown = shortlist(targets, showsAll ? Infinity : MOST_RULED_OUT)
  const options = shown.map((target) => {
    const room = t('nodes.freeCapacity', {
      memory: formatBytes(target.memory_free),
      disk: formatBytes(target.disk_free),
    })
    return {
      value: target.id,
      label: target.name,
      description: [`${target.location_short_code} · ${room}`, ...target.obstacles].join('\n'),
      disabled: target.obstacles.length > 0,
    }
  })
  return (
    <>
      <div className={oneToARow}>
        <RadioField form={form} name="node_id" label={t('moves.target')} options={options} />
      </div>
      {shown.length < targets.length && (
        <Button onClick={() => setShowsAll(true)}>
          {t('moves.showRuledOut', { count: targets.length - shown.length })}
        </Button>
      )}
      {chosen && chosen.warnings.length > 0 && (
        <Alert tone="warning" title={t('moves.differences', { name: chosen.name })}>
          {chosen.warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </Alert>
      )}
    </>
  )
}
