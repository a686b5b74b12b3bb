import {
  type PublishedVersion,
  type RemotesOverview,
  type ServedRemote,
  startPreview,
} from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import {
  Badge,
  Card,
  CopyBlock,
  Inline,
  Mono,
  QueryBoundary,
  Section,
  Table,
  Time,
} from '@berth/ui'
import { Button, confirm } from '@berth/ui/core'
import { Eye } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { CommandButton } from './command-button.tsx'
import { pinCommand, publishCommand } from './commands.ts'
import { useFirstRows } from './use-first-rows.tsx'
import type { PublishedQuery } from './use-published.ts'

interface Subject {
  remote: ServedRemote
  environment: RemotesOverview['environment']
}

export function Versions({
  published,
  ...subject
}: Subject & { published: PublishedQuery }): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'remotes.versions' })
  const { name } = subject.remote
  return (
    <QueryBoundary query={published}>
      {({ data, fault }) => {
        const versions = data.filter(({ remote }) => remote === name)
        if (versions.length > 0) return <VersionTable {...subject} versions={versions} />
        return (
          <Card title={t('title')} description={t(fault ? 'unknown' : 'none')}>
            {!fault && <CopyBlock text={publishCommand(name)} label={t('copyPublish')} shell />}
          </Card>
        )
      }}
    </QueryBoundary>
  )
}

function VersionTable({
  versions,
  ...subject
}: Subject & { versions: PublishedVersion[] }): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'remotes.versions' })
  const { remote } = subject
  const [shown, toggle] = useFirstRows(versions)
  return (
    <Section title={t('title')}>
      <Table
        label={t('title')}
        rows={shown}
        rowKey={({ version }) => version}
        columns={[
          {
            header: t('version'),
            wrap: true,
            cell: ({ version }) => (
              <Inline>
                <Mono>{version}</Mono>
                {version === remote.version && <Badge tone="accent">{t('current')}</Badge>}
                {version === remote.preview?.version && (
                  <Badge tone="warning">{t('previewed')}</Badge>
                )}
              </Inline>
            ),
          },
          {
            header: t('published'),
            secondary: true,
            cell: (row) => <Time value={row.published_at} />,
          },
          {
            header: t('actions'),
            align: 'right',
            cell: ({ version }) =>
              version !== remote.version && <Actions {...subject} version={version} />,
          },
        ]}
      />
      {toggle}
    </Section>
  )
}

function Actions({ remote, environment, version }: Subject & { version: string }): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'remotes.versions' })
  const start = useApiMutation(startPreview)
  const facts = { name: remote.name, version, environment: environment?.name }

  async function preview(): Promise<void> {
    const started = await confirm({
      title: t('previewTitle', facts),
      message: t('previewMessage'),
      verb: t('previewVerb'),
      danger: false,
      action: () => start.mutateAsync({ params: { remote: remote.name }, body: { version } }),
    })
    if (started) location.reload()
  }

  function obstacle(): string | undefined {
    if (!environment) return t('previewsNeedEnvironment')
    if (!environment.previews) return t('previewsOff', facts)
    return version === remote.preview?.version ? t('previewedAlready') : undefined
  }

  return (
    <div style={{ display: 'flex', flexWrap: 'wrap', justifyContent: 'end', gap: 4 }}>
      <Button
        size="small"
        icon={Eye}
        aria-label={t('previewLabel', facts)}
        disabledReason={obstacle()}
        onClick={() => void preview()}
      >
        {t('preview')}
      </Button>
      {environment && (
        <CommandButton
          verb={t('pin')}
          title={t('pinTitle', facts)}
          description={t('pinMessage', facts)}
          command={pinCommand(environment.name, remote.name, version)}
        />
      )}
    </div>
  )
}
