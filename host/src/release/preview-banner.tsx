import { type stopPreview, urlFor } from '@berth/contracts'
import { ApiError, errorMessage } from '@berth/sdk'
import type { PinnedRemote } from '@berth/sdk/boot'
import { send } from '@berth/sdk/host'
import { Button, Icon, toast } from '@berth/ui/core'
import { css } from 'goober'
import { Eye } from 'lucide'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { boot } from '../boot.ts'

// The compiler checks it against the contracts, whose schemas stay out of the first load.
const STOP_PATH: (typeof stopPreview)['path'] = '/api/client/release/previews/:remote'

/** What this tab runs, which outlasts the session's preview until the page loads again. */
export const previewed = boot.remotes.filter(({ preview }) => preview)

const strip = css`
  display: flex;
  align-items: center;
  gap: 10px;
  padding: 6px var(--gutter);
  border-bottom: 1px solid var(--tone-stroke);
  background: var(--tone-surface);
  color: var(--tone);
  p {
    flex: 1;
    overflow-wrap: anywhere;
  }
`

export function PreviewBanner(): ReactNode {
  const { t } = useTranslation()
  if (previewed.length === 0) return null
  return (
    <section aria-label={t('preview.label')}>
      {previewed.map((pin) => (
        <Strip key={pin.name} pin={pin} />
      ))}
    </section>
  )
}

function Strip({ pin: { name, version } }: { pin: PinnedRemote }): ReactNode {
  const { t } = useTranslation()
  const [pending, setPending] = useState(false)

  async function stop(): Promise<void> {
    setPending(true)
    try {
      await send({ method: 'DELETE', url: urlFor(STOP_PATH, { remote: name }) })
      location.reload()
    } catch (error) {
      const hadEnded = error instanceof ApiError && error.status === 404
      if (hadEnded) location.reload()
      else toast.error(errorMessage(error))
    }
    // Also after a reload, which a form with unsaved changes may call off.
    setPending(false)
  }

  return (
    <div className={strip} data-tone="warning">
      <Icon of={Eye} />
      <p>
        <strong>{t('preview.title', { name, version })}</strong> {t('preview.onlyHere')}
      </p>
      <Button size="small" pending={pending} onClick={() => void stop()}>
        {t('preview.stop')}
      </Button>
    </div>
  )
}
