/** These choose no data. Any other could lead a demo to a real panel's database, store or mail. */
const HARMLESS = /^BERTH_(PORT|LOG_LEVEL|ADMIN_EMAIL|ADMIN_PASSWORD|DEMO_SPEED|SURVEY_SECONDS)$/

/** Removes the settings that a developer's demo must not have, and names them. */
export function dropRealSettings(variables: NodeJS.ProcessEnv): string[] {
  const names = Object.keys(variables).filter(
    (name) => name.startsWith('BERTH_') && !HARMLESS.test(name),
  )
  for (const name of names) delete variables[name]
  return names.toSorted()
}
