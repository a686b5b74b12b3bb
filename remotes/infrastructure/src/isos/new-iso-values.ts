import { type createIso, LONGEST_NAME, type RequestOf } from '@berth/contracts'
import type { FormModel } from '@berth/ui'

export type NewIsoValues = RequestOf<typeof createIso>['body']

/** What each way of adding an ISO gets from the panel. */
export interface SourceProps {
  form: FormModel<NewIsoValues>
  suggest: (name: 'name' | 'file_name', value: string) => void
}

export function nameFor(fileName: string): string {
  return fileName.replace(/\.iso$/i, '').slice(0, LONGEST_NAME)
}
