import type { RemotesOverview, ServedRemote } from '@berth/contracts'
import { RetryButton } from '@berth/ui'
import { Alert } from '@berth/ui/core'
import { css } from 'goober'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { PublishedQuery } from './use-published.ts'

const sentence = css`
  margin-top: 6px;
  color: var(--content-strong);
  white-space: pre-line;
`

export function Faults(props: { overview: RemotesOverview; published: PublishedQuery }): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'remotes.faults' })
  const { fault } = props.overview
  const storeFault = props.published.data?.fault
  return (
    <>
      {fault && (
        <Alert tone="warning" title={t('kept')}>
          {t('keptHint')}
          <English sentences={[fault]} />
        </Alert>
      )}
      {storeFault && (
        <Alert tone="warning" title={t('store')} action={<RetryButton query={props.published} />}>
          {t('storeHint')}
          {storeFault !== fault && <English sentences={[storeFault]} />}
        </Alert>
      )}
    </>
  )
}

/** Why the checks refuse the remote, and this session's preview of it. */
export function Refusals({ remote }: { remote: ServedRemote }): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'remotes.faults' })
  return [remote, remote.preview].map(
    (served) =>
      served &&
      served.problems.length > 0 && (
        <Alert
          key={served.version}
          tone="danger"
          title={t('refused', { name: remote.name, version: served.version })}
        >
          {t('refusedHint')}
          <English sentences={served.problems} />
        </Alert>
      ),
  )
}

/** The checks and the store speak as the command does. */
function English({ sentences }: { sentences: readonly string[] }): ReactNode {
  return sentences.map((text) => (
    <p key={text} lang="en" className={sentence}>
      {text}
    </p>
  ))
}
