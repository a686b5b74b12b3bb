import type { MoveTarget, moveServer } from '@berth/contracts'
import { type FieldProps, formatBytes, RadioField } from '@berth/ui'
import { Alert } from '@berth/ui/core'
import { css } from 'goober'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type * as v from 'valibot'

const oneToARow = css`
  && fieldset > div { grid-template-columns: minmax(0, 1fr); }
  && fieldset > div > div:has(:disabled) { border-style: dashed; }
  && input:disabled + label { color: var(--content-muted); cursor: not-allowed; }
  small { white-space: pre-line; overflow-wrap: anywhere; }
`

interface Props extends Pick<FieldProps<v.InferInput<typeof moveServer.body>>, 'form'> {
  targets: MoveTarget[]
}

/** Every other node, with its room or with what is in the way. */
export function TargetField({ form, targets }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const chosen = targets.find(({ id }) => id === form.watch('node_id'))
  const options = targets.map((target) => {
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
