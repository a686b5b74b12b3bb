/**
 * The values that differ from the stored ones. Sending the others back could undo what changed
 * them since they were read, such as the meter's last count.
 */
export function changedValues<Values extends object>(
  values: Values,
  stored: Record<keyof Values, unknown>,
): Partial<Values> {
  const before: Record<string, unknown> = stored
  const changed = Object.entries(values).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name]),
  )
  return Object.fromEntries(changed) as Partial<Values>
}
