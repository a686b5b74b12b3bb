import { listTokenCommands } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { CopyBlock, Inline, QueryBoundary, Segmented, Stack } from '@berth/ui'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'

export function TokenCommands(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const query = useApiQuery(listTokenCommands, {})
  const [version, setVersion] = useState<string>()
  return (
    <QueryBoundary query={query}>
      {({ data }) => {
        const shown = data.find((each) => each.version === version) ?? data[0]
        const options = data.map((each) => ({
          value: each.version,
          label: t('nodeSetup.version', { version: each.version }),
        }))
        return (
          shown && (
            <Stack gap={10}>
              <Inline>
                <Segmented
                  label={t('nodes.version')}
                  options={options}
                  value={shown.version}
                  onChange={setVersion}
                />
              </Inline>
              <CopyBlock shell text={shown.command} label={t('nodeSetup.token.copy')} />
            </Stack>
          )
        )
      }}
    </QueryBoundary>
  )
}
