import type { createIso, RequestOf } from '@berth/contracts'
import type { FormModel } from '@berth/ui'

export type NewIsoValues = RequestOf<typeof createIso>['body']

/** What each way of adding an ISO gets from the panel. */
export interface SourceProps {
  form: FormModel<NewIsoValues>
  suggest: (name: 'name' | 'file_name', value: string) => void
}

const LONGEST_NAME = 40

export function nameFor(fileName: string): string {
  return fileName.replace(/\.iso$/i, '').slice(0, LONGEST_NAME)
}
