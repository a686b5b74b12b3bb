import { Inline, Muted } from '@berth/ui'
import { Alert, Button, confirm } from '@berth/ui/core'
import { css } from 'goober'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { DraftModel } from './use-draft.ts'
import { useReadOnlyReason } from '../server/use-read-only-reason.ts'

const bar = css`
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 10px;
  padding: 12px 20px;
  border: 1px solid var(--stroke-default);
  border-radius: var(--radius-large);
  background: var(--surface-raised);
  & p[role='status'] { flex: 1 1 160px; }
  &[data-changed] {
    position: sticky;
    bottom: 12px;
    border-color: var(--stroke-accent);
    box-shadow: var(--shadow-overlay);
  }
`

export function SaveBar({ model }: { model: DraftModel }): ReactNode {
  const { t } = useTranslation('servers', { keyPrefix: 'firewall' })
  const { isChanged, sshLost, isSaving, error } = model
  const readOnly = useReadOnlyReason()
  const isStale = error?.code === 'firewall_changed'
  const idle = isChanged || isSaving ? undefined : t('save.nothing')

  async function save(): Promise<void> {
    if (sshLost !== 'none') {
      const message = `${t(`ssh.${sshLost}`)} ${t('ssh.wayBack')}`
      if (!(await confirm({ title: t('ssh.title'), message, verb: t('ssh.verb') }))) return
    }
    await model.save({ overwrite: isStale })
  }

  return (
    <section className={bar} aria-label={t('save.title')} data-changed={isChanged || undefined}>
      {sshLost !== 'none' && <Alert tone="warning">{t(`ssh.${sshLost}`)}</Alert>}
      {error && (
        <Alert tone="danger" title={t('save.failed')}>
          {isStale ? t('save.stale') : error.message}
        </Alert>
      )}
      <Inline>
        <p role="status">
          {isChanged ? (
            t('save.pending')
          ) : (
            <Muted>{t(model.hasSaved ? 'save.done' : 'save.none')}</Muted>
          )}
        </p>
        <Inline>
          <Button disabledReason={isSaving ? t('save.running') : idle} onClick={model.discard}>
            {t('save.discard')}
          </Button>
          <Button
            variant="primary"
            pending={isSaving}
            disabledReason={readOnly ?? idle}
            onClick={() => void save()}
          >
            {t(isStale ? 'save.overwrite' : error ? 'save.retry' : 'save.verb')}
          </Button>
        </Inline>
      </Inline>
    </section>
  )
}
