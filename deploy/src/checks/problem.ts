/** Why a remote may not run. The message names both sides and the fix. */
export interface Problem {
  check: 'published' | 'integrity' | 'range' | 'names' | 'endpoints' | 'paths'
  message: string
}

export function damage(name: string, version: string, { message }: Error): Problem {
  return {
    check: 'integrity',
    message: `${name} ${version} is damaged: ${message} Publish the same build again to mend it, or pin another version.`,
  }
}
