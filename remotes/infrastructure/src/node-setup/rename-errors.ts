import { ApiError } from '@berth/sdk'

/** For `.catch()`, where a form's fields are not named as those of the request. */
export function renameErrors(rename: (path: string) => string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof ApiError)) throw error
    const renamed = Object.entries(error.fieldErrors).map(
      ([path, texts]) => [rename(path), texts] as const,
    )
    throw new ApiError(error.status, error.message, {
      code: error.code,
      fieldErrors: Object.fromEntries(renamed),
    })
  }
}
