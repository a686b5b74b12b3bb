import { type Script, sh } from './sh.ts'

/**
 * Several commands for the price of one start and connection. virsh reads quotes as the shell
 * does. It goes on after a failure, and only the last command's decides its exit code.
 */
export function virshAll(...commands: Script[]): Script {
  return sh`virsh -q ${commands.map(({ source }) => source).join('; ')}`
}

/** Lines such as `State:   running`, as `dominfo` and `pool-info` print them. */
export function fieldsIn(printed: string): Map<string, string> {
  const fields = printed.matchAll(/^([^:\n]+): *(.*)$/gm)
  return new Map(Array.from(fields, ([, name = '', value = '']) => [name, value.trim()]))
}

/** What `domstats --raw` prints, by domain. */
export function statsIn(printed: string): Map<string, Map<string, string>> {
  const domains = printed.matchAll(/^Domain: '(.*)'\n((?: {2}.*\n?)*)/gm)
  return new Map(
    Array.from(domains, ([, name = '', body = '']) => {
      const pairs = body.matchAll(/^ {2}([^=\n]+)=(.*)$/gm)
      return [name, new Map(Array.from(pairs, ([, key = '', value = '']) => [key, value]))]
    }),
  )
}
