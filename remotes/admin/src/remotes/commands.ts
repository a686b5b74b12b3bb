/** The commands that the pages offer to copy. Names and versions need no quoting in a shell. */

export function pinCommand(environment: string, remote: string, version: string): string {
  return `berth remotes pin ${remote}@${version} --env ${environment}`
}

/** `--expect` refuses it if the environment has changed since the page showed it. */
export function rollbackCommand(
  environment: { name: string; revision: number },
  revision: number,
  remote?: string,
): string {
  const target = remote ? `${remote} ` : ''
  return `berth remotes rollback ${target}--to ${revision} --env ${environment.name} --expect ${environment.revision}`
}

export function publishCommand(remote: string): string {
  return `berth remotes publish remotes/${remote}`
}

export const CREATE_COMMAND = 'berth remotes create production'
