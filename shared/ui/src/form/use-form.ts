import { type Field, type FieldErrors, translateErrors, validate } from '@berth/contracts'
import { ApiError, errorMessage } from '@berth/sdk'
import { type SyntheticEvent, useEffect, useEffectEvent, useRef, useState } from 'react'
import {
  type DefaultValues,
  type FieldPath,
  type FieldValues,
  set,
  useForm as useHookForm,
  type UseFormReturn,
} from 'react-hook-form'
import { translateMessage } from '../format/message.ts'
import { placeErrors } from './place-errors.ts'

/** What a form starts with: any field may be missing or null. */
export type Draft<Values> = {
  [Name in keyof Values]?:
    | (Values[Name] extends Record<string, unknown> ? Draft<Values[Name]> : Values[Name])
    | null
}

export interface FormOptions<Values extends FieldValues, Reply> {
  /** Usually an endpoint's `body`. */
  schema: Field<Values, unknown>
  defaults?: NoInfer<Draft<Values>>
  /**
   * For an edit: when `defaults` change, fields that the user has not touched take the new values.
   * Otherwise saving would undo what someone else changed meanwhile.
   */
  followsDefaults?: boolean
  /** Gets the values as typed, once they pass the schema. What it throws, the form shows. */
  submit: (values: NoInfer<Values>) => Promise<Reply>
  /** For a submit that may only check. What it has not saved still counts as unsaved. */
  isSaved?: (reply: Reply) => boolean
  onSuccess?: (reply: Reply) => unknown
}

/** What `Form`, `SidePanelForm` and `DialogForm` need, whatever the fields. */
export interface FormStatus {
  submit: (event?: SyntheticEvent) => void
  pending: boolean
  /** Errors that belong to no field on screen. */
  problems: readonly string[]
  hasUnsavedChanges: () => boolean
  /** Back to the defaults, without errors. */
  clear: () => void
}

export interface FormModel<Values extends FieldValues> extends UseFormReturn<Values>, FormStatus {
  /** Shows an error as a failed submit would. For a second action, such as a connection test. */
  showError: (error: unknown) => void
  /** The element id of each field on screen, by name. */
  fields: Map<string, string>
}

export function useForm<Values extends FieldValues, Reply>(
  options: FormOptions<Values, Reply>,
): FormModel<Values> {
  const [fields] = useState(() => new Map<string, string>())
  const [problems, setProblems] = useState<readonly string[]>([])
  // State would be too late for a double click, and for navigation inside `onSuccess`.
  const saving = useRef(false)
  const defaultValues = options.defaults as DefaultValues<Values> | undefined

  const form = useHookForm<Values, unknown, Values>({
    defaultValues,
    shouldFocusError: false,
    resolver(values) {
      const result = validate(options.schema, values)
      if (result.ok) return { values, errors: {} }
      const found = translateErrors(result.errors, translateMessage)
      const { onFields, elsewhere } = placeErrors(found, [...fields.keys()])
      const errors = {}
      if (elsewhere.length > 0) set(errors, '_elsewhere', { type: 'schema' })
      for (const [name, message] of onFields) set(errors, name, { type: 'schema', message })
      return { values: {}, errors }
    },
  })
  // Reading `dirtyFields` makes the library keep them, which `keepDirtyValues` relies on.
  const { isDirty, isSubmitting, dirtyFields: _ } = form.formState

  const stored = options.followsDefaults && JSON.stringify(defaultValues)
  const followed = useRef(stored)
  const follow = useEffectEvent(() =>
    form.reset(defaultValues, { keepDirtyValues: true, keepErrors: true, keepIsSubmitted: true }),
  )
  useEffect(() => {
    if (isSubmitting || stored === followed.current) return
    followed.current = stored
    follow()
  }, [stored, isSubmitting])

  function showFieldErrors(errors: FieldErrors): void {
    const { onFields, elsewhere } = placeErrors(errors, [...fields.keys()])
    for (const [name, message] of onFields) form.setError(name as FieldPath<Values>, { message })
    setProblems(elsewhere)
    focusFirst([...onFields.keys()].map((name) => fields.get(name) ?? ''))
  }

  function showError(error: unknown): void {
    const errors = error instanceof ApiError ? error.fieldErrors : {}
    showFieldErrors(Object.keys(errors).length > 0 ? errors : { '': [errorMessage(error)] })
  }

  async function save(values: Values): Promise<void> {
    try {
      const reply = await options.submit(values)
      if (options.isSaved?.(reply) === false) return
      form.reset(form.getValues())
      await options.onSuccess?.(reply)
    } catch (error) {
      showError(error)
    }
  }

  function refuse(): void {
    const result = validate(options.schema, form.getValues())
    if (!result.ok) showFieldErrors(translateErrors(result.errors, translateMessage))
  }

  return {
    ...form,
    fields,
    problems,
    showError,
    pending: isSubmitting,
    hasUnsavedChanges: () => isDirty && !saving.current,
    submit(event) {
      event?.preventDefault()
      // React bubbles through portals: a dialog's form must not send the form that opened it.
      event?.stopPropagation()
      if (saving.current) return
      saving.current = true
      setProblems([])
      void form
        .handleSubmit(save, refuse)()
        .finally(() => {
          saving.current = false
        })
    },
    clear() {
      form.reset(defaultValues ?? ({} as DefaultValues<Values>))
      setProblems([])
    },
  }
}

/** First on the page, which need not be first in the schema. */
function focusFirst(ids: readonly string[]): void {
  if (ids.length === 0) return
  const element = document.querySelector<HTMLElement>(ids.map((id) => `#${CSS.escape(id)}`).join())
  element?.focus({ preventScroll: true })
  element?.scrollIntoView({ block: 'center' })
}
