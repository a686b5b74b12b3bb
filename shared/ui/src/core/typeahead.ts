import { type KeyboardEvent, useState } from 'react'

const RESET_MS = 1000

type Key = Pick<KeyboardEvent, 'key' | 'timeStamp' | 'ctrlKey' | 'metaKey' | 'altKey'>

/** Gives the label that the letters typed so far begin, if the key was a letter and one does. */
type Typeahead = (event: Key, labels: readonly string[], current?: string) => string | undefined

/** Ark's own forgets after 350 ms, which is too soon for many, and cannot be changed. */
export function createTypeahead(): Typeahead {
  let typed = ''
  let lastKeyAt = -Infinity
  return ({ key, timeStamp, ctrlKey, metaKey, altKey }, labels, current = '') => {
    if (!/^\S$/u.test(key) || ctrlKey || metaKey || altKey) return undefined
    const letter = key.toLowerCase()
    const goesOn = timeStamp - lastKeyAt < RESET_MS && typed !== letter
    typed = goesOn ? typed + letter : letter
    lastKeyAt = timeStamp
    // A first letter, or the same one again, steps on to the next label that it begins.
    const from = Math.max(0, labels.indexOf(current) + (goesOn ? 0 : 1))
    const inTurn = [...labels.slice(from), ...labels.slice(0, from)]
    return inTurn.find((label) => label.toLowerCase().startsWith(typed))
  }
}

export function useTypeahead(): Typeahead {
  return useState(createTypeahead)[0]
}
