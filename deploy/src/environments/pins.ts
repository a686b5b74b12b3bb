export interface Pin {
  version: string
  hash: string
}

export type Pins = Readonly<Record<string, Pin>>

export interface PinChange {
  name: string
  /** Null where there is no pin: the remote is bundled, or absent. */
  from: Pin | null
  to: Pin | null
}

export function pinOf(pins: Pins, name: string): Pin | null {
  return (Object.hasOwn(pins, name) && pins[name]) || null
}

export function samePin(a: Pin | null, b: Pin | null): boolean {
  return a?.version === b?.version && a?.hash === b?.hash
}

export function namesIn(...sets: readonly Pins[]): string[] {
  return [...new Set(sets.flatMap((pins) => Object.keys(pins)))].toSorted()
}

export function changedPins(before: Pins, after: Pins): PinChange[] {
  return namesIn(before, after)
    .map((name) => ({ name, from: pinOf(before, name), to: pinOf(after, name) }))
    .filter(({ from, to }) => !samePin(from, to))
}

/** Null takes a pin away. */
export function withPins(pins: Pins, changes: Iterable<readonly [string, Pin | null]>): Pins {
  const merged = new Map([...Object.entries(pins), ...changes])
  const kept = [...merged].flatMap(([name, pin]) => (pin ? [[name, pin] as const] : []))
  return Object.fromEntries(kept.toSorted(([a], [b]) => (a < b ? -1 : 1)))
}
