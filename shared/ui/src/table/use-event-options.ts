import type { SelectOption } from '@berth/ui/core'
import { useTranslation } from 'react-i18next'

/** The activity log's events by their names, for a filter. */
export function useEventOptions(events: readonly string[] = []): SelectOption[] {
  const { t } = useTranslation('ui')
  return events
    .map((event) => ({ value: event, label: t(`events.${event}`, spelledOut(event)) }))
    .sort((a, b) => a.label.localeCompare(b.label))
}

/** For an event that is newer than this page: `server.retry_install` is "Server: retry install". */
function spelledOut(event: string): string {
  const words = event.replace('.', ': ').replace(/[._-]/g, ' ')
  return words.charAt(0).toUpperCase() + words.slice(1)
}
