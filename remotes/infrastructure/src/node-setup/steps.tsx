import { Loading } from '@berth/ui'
import { ButtonLink, Icon } from '@berth/ui/core'
import { css } from 'goober'
import { Check } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Step } from './use-node-steps.ts'

const list = css`
  li {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px 14px;
    padding: 11px 0;
    border-top: 1px solid var(--stroke-subtle);
  }
  li:last-child { padding-bottom: 0; }
  li > div { flex: 1 1 220px; }
  i {
    display: grid;
    place-items: center;
    width: 26px;
    height: 26px;
    border-radius: 50%;
    background: var(--tone-surface);
    color: var(--tone);
    font: 12px var(--font-mono);
  }
  strong { font-weight: 500; }
  p { color: var(--content-muted); }
`

/** Each step that can be taken has a button, and the next one's stands out. Null is still loading. */
export function Steps({ steps }: { steps: Step[] | null }): ReactNode {
  const { t } = useTranslation('infrastructure')
  if (steps === null) return <Loading />
  const next = steps.find(({ done, optional }) => !done && !optional)
  return (
    <ol className={list}>
      {steps.map((step, index) => (
        <li key={step.name} aria-current={step === next ? 'step' : undefined}>
          <i data-tone={step.done ? 'success' : step === next ? 'accent' : 'neutral'}>
            {step.done ? <Icon of={Check} size={14} label={t('firstSteps.done')} /> : index + 1}
          </i>
          <div>
            <strong>{t(`firstSteps.${step.name}.title`)}</strong>
            <p>{t(`firstSteps.${step.name}.why`)}</p>
          </div>
          {!step.done && step.to !== null && (
            <ButtonLink to={step.to} variant={step === next ? 'primary' : 'secondary'}>
              {t(`firstSteps.${step.name}.action`)}
            </ButtonLink>
          )}
        </li>
      ))}
    </ol>
  )
}
