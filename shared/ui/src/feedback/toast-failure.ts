import { errorMessage } from '@berth/sdk'
import { toast } from '@berth/ui/core'

/** For an action without a form or dialog to show its error. `title` says what failed. */
export function toastFailure(error: unknown, title?: string): void {
  if (title) toast.error(title, { description: errorMessage(error) })
  else toast.error(errorMessage(error))
}
