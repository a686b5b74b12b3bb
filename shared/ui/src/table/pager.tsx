import type { Pagination } from '@berth/contracts'
import { controlClass, IconButton } from '@berth/ui/core'
import { css } from 'goober'
import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from 'lucide'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'

const ICONS = { first: ChevronFirst, previous: ChevronLeft, next: ChevronRight, last: ChevronLast }

const pager = css`
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 8px;
  padding-left: 2px;
  color: var(--content-muted);
  font-size: 13px;
  & > p { flex: 1 0 auto; }
  & > div { display: flex; align-items: center; gap: 8px; }
  && input { width: calc(var(--digits) * 1ch + 20px); height: 30px; padding: 0 6px; text-align: center; }
`

interface Props {
  pagination: Pagination
  onPage: (page: number) => void
}

export function Pager({ pagination, onPage }: Props): ReactNode {
  const { t } = useTranslation('ui')
  const { total, count, per_page, current_page: page, total_pages: pages } = pagination
  const before = (page - 1) * per_page

  function step(name: keyof typeof ICONS, to: number): ReactNode {
    const edge = name === 'first' || name === 'previous' ? 'table.onFirst' : 'table.onLast'
    return (
      <IconButton
        variant="secondary"
        size="small"
        icon={ICONS[name]}
        label={t(`table.${name}`)}
        disabledReason={to === page || to < 1 || to > pages ? t(edge) : undefined}
        onClick={() => onPage(to)}
      />
    )
  }

  return (
    <nav className={pager} aria-label={t('table.pagination')}>
      <p aria-live="polite">{t('table.range', { from: before + 1, to: before + count, total })}</p>
      {pages > 1 && (
        <div>
          {step('first', 1)}
          {step('previous', page - 1)}
          <PageInput page={page} pages={pages} onPage={onPage} />
          {t('table.ofPages', { pages })}
          {step('next', page + 1)}
          {step('last', pages)}
        </div>
      )}
    </nav>
  )
}

function PageInput(props: { page: number; pages: number; onPage: Props['onPage'] }): ReactNode {
  const { t } = useTranslation('ui')
  const { page, pages, onPage } = props
  const [typed, setTyped] = useState<string>()

  function go(): void {
    const wanted = Math.min(pages, Number(typed?.normalize('NFKC').replace(/\D/g, '')))
    setTyped(undefined)
    if (wanted > 0 && wanted !== page) onPage(wanted)
  }

  const style: Record<string, number> = { '--digits': Math.max(2, String(pages).length) }
  return (
    <input
      className={controlClass}
      style={style}
      aria-label={t('table.pageNumber')}
      inputMode="numeric"
      value={typed ?? page}
      onChange={(event) => setTyped(event.target.value)}
      onFocus={(event) => event.target.select()}
      onBlur={go}
      onKeyDown={(event) => event.key === 'Enter' && go()}
    />
  )
}
