import { getAddressMap } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { Card, Muted, QueryBoundary } from '@berth/ui'
import { Button } from '@berth/ui/core'
import { ZoomOut } from 'lucide'
import { type ReactNode, useEffect, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import { useSearchParams } from 'react-router'
import { BlockGrid } from './block-grid.tsx'
import { Legend } from './legend.tsx'

interface Props {
  pool: number
  /** One entry was chosen, which only the list can show more of. */
  onEntry: () => void
}

/** Choosing a block narrows the map and the list below it, through the list's own URL parameters. */
export function UsageMap({ pool, onEntry }: Props): ReactNode {
  const { t } = useTranslation('ipam')
  const [params, setParams] = useSearchParams()
  const within = params.get('within') || undefined
  const search = params.get('q') ?? ''
  const query = useApiQuery(getAddressMap, {
    params: { pool },
    query: { 'filter[within]': within },
  })

  // The button that was pressed leaves with the old map, so the new one takes the focus.
  const body = useRef<HTMLDivElement>(null)
  const zooming = useRef(false)
  useEffect(() => {
    if (!zooming.current || !query.data) return
    zooming.current = false
    body.current?.querySelector('button')?.focus({ preventScroll: true })
  }, [query.data])

  function show(values: { within?: string | undefined; q?: string | undefined }): void {
    zooming.current = values.within !== within
    const given = Object.entries(values).flatMap(([name, value]) => (value ? [[name, value]] : []))
    setParams(new URLSearchParams(given), { preventScrollReset: true })
  }

  function choose(block: string, entries: number): void {
    if (entries > 1) return show({ within: block })
    if (block === search) return show({ within })
    show({ within, q: block })
    onEntry()
  }

  return (
    <Card
      title={within ? t('map.titleWithin', { block: within }) : t('map.title')}
      description={t('map.hint')}
      actions={
        within && (
          <Button size="small" icon={ZoomOut} onClick={() => show({})}>
            {t('map.wholePool')}
          </Button>
        )
      }
    >
      <div ref={body} style={{ display: 'contents' }}>
        <QueryBoundary query={query}>
          {({ data: maps }) => (
            <>
              <Legend blocks={maps.flatMap(({ blocks }) => blocks)} />
              {maps.map((map) => (
                <BlockGrid key={map.type} map={map} chosen={search} onChoose={choose} />
              ))}
              {maps.length === 0 && <Muted>{t('map.empty')}</Muted>}
            </>
          )}
        </QueryBoundary>
      </div>
    </Card>
  )
}
