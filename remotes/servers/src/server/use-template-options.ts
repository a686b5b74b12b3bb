import { listServerTemplateGroups } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import type { QueryResult } from '@berth/ui'
import type { SelectOption } from '@berth/ui/core'
import { useTranslation } from 'react-i18next'

interface TemplateOptions {
  state: 'loading' | 'failed' | 'empty' | 'ready'
  /** `name` is the template's own, without its group. */
  options: (SelectOption & { name: string })[]
  query: QueryResult<unknown>
}

/** The templates that a server can be installed from. */
export function useTemplateOptions(server: string, enabled = true): TemplateOptions {
  const { t } = useTranslation('servers')
  const query = useApiQuery(listServerTemplateGroups, { params: { server } }, { enabled })
  const options = (query.data?.data ?? []).flatMap((group) =>
    group.templates.data.map(({ uuid, name }) => ({
      value: uuid,
      name,
      label: t('retry.templateName', { group: group.name, template: name }),
    })),
  )

  const withReply = options.length > 0 ? 'ready' : 'empty'
  // The count, since `error` is cleared during each retry in the background.
  const withoutReply = query.errorUpdateCount > 0 ? 'failed' : 'loading'
  const state = query.data ? withReply : withoutReply

  return { state, options, query }
}
