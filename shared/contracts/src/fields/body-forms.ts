import * as v from 'valibot'

/** A body with two forms. Each request is held to one, so a refusal has that form's messages. */
/* @__NO_SIDE_EFFECTS__ */
export function either<Usual extends v.GenericSchema, Other extends v.GenericSchema>(
  usual: Usual,
  other: Other,
  isOther: (input: unknown) => boolean,
): v.LazySchema<Usual | Other> & { forms: [Usual, Other] } {
  return { ...v.lazy((input) => (isOther(input) ? other : usual)), forms: [usual, other] }
}

/** As `either`, for more forms. `pick` names one, and the API's description has those names. */
/* @__NO_SIDE_EFFECTS__ */
export function oneFormOf<Forms extends Record<string, v.GenericSchema>>(
  forms: Forms,
  pick: (input: unknown) => keyof Forms,
): v.LazySchema<Forms[keyof Forms]> & { forms: v.GenericSchema[] } {
  const titled = Object.entries(forms).map(([name, form]) => v.pipe(form, v.title(name)))
  return { ...v.lazy((input) => forms[pick(input)]), forms: titled }
}
