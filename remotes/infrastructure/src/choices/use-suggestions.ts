import { useRef } from 'react'

interface TextForm<Name extends string> {
  getValues(name: Name): unknown
  setValue(name: Name, value: string, options: { shouldValidate: boolean }): void
}

/** Fills a field in for the user, unless they have written something of their own in it. */
export function useSuggestions<Name extends string>(
  form: TextForm<Name>,
): (name: Name, value: string) => void {
  const suggested = useRef(new Map<Name, string>())
  return (name, value) => {
    const current = form.getValues(name)
    if (current && current !== suggested.current.get(name)) return
    suggested.current.set(name, value)
    form.setValue(name, value, { shouldValidate: value !== '' })
  }
}
