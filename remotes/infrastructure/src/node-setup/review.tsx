import { discoverNodes, listLocations } from '@berth/contracts'
import { errorMessage, useApiMutation, useApiQuery } from '@berth/sdk'
import { Card, Inline, QueryBoundary, SimulatedBadge } from '@berth/ui'
import { Alert, Button, toast } from '@berth/ui/core'
import { css } from 'goober'
import { RotateCw } from 'lucide'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Visit } from './access.ts'
import { Findings } from './findings.tsx'
import { MembersForm } from './members-form.tsx'

const column = css`
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 16px;
  max-width: 960px;
  &:focus-visible { outline: 0; }
`

/** The button that led here is gone, and the focus with it. */
function takeFocus(element: HTMLElement | null): void {
  element?.focus({ preventScroll: true })
}

/** What was discovered, what is lacking, and the choice of what to add. */
export function Review({ visit, onRestart }: { visit: Visit; onRestart?: () => void }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const locations = useApiQuery(listLocations, {})
  const check = useApiMutation(discoverNodes)
  const [discovery, setDiscovery] = useState(visit.discovery)
  const { address, version, cluster_name: name, findings, members } = discovery
  const context = visit.access.driver ?? undefined

  function checkAgain(): void {
    check.mutate(
      { body: visit.access },
      {
        onSuccess({ data }) {
          setDiscovery(data)
          toast.info(t('nodeSetup.checked'), { id: 'node-check' })
        },
        onError: (error) => toast.error(errorMessage(error), { id: 'node-check' }),
      },
    )
  }

  const again = (
    <Button icon={RotateCw} pending={check.isPending} onClick={checkAgain}>
      {t('nodeSetup.checkAgain')}
    </Button>
  )
  const hasFixesBelow = members.some(
    (member) => member.findings.length > 0 || member.templates.some(({ obstacle }) => obstacle),
  )
  return (
    <div ref={takeFocus} tabIndex={-1} className={column}>
      <Card
        title={
          name === null
            ? t('nodeSetup.connected', { address })
            : t('nodeSetup.foundCluster', { name, count: members.length })
        }
        description={
          <>
            {t(name === null ? 'nodeSetup.version' : 'nodeSetup.versionAt', {
              version,
              address,
              context,
            })}{' '}
            {discovery.simulated && <SimulatedBadge />}
          </>
        }
        actions={
          <Inline>
            {onRestart && (
              <Button variant="ghost" onClick={onRestart}>
                {t('nodeSetup.restart')}
              </Button>
            )}
            {again}
          </Inline>
        }
      >
        <Findings findings={findings} />
        {findings.length === 0 && (
          <Alert tone="success">{t('nodeSetup.allWell', { context })}</Alert>
        )}
      </Card>
      {members.length > 0 && (
        <QueryBoundary query={locations}>
          {({ data }) => (
            <MembersForm
              access={visit.access}
              discovery={discovery}
              locations={data}
              actions={hasFixesBelow && again}
            />
          )}
        </QueryBoundary>
      )}
    </div>
  )
}
