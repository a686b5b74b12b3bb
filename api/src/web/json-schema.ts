import { type JsonSchema, toJsonSchema } from '@valibot/to-json-schema'
import * as v from 'valibot'

export type { JsonSchema }

/** JSON Schema counts code points too, but the converter has no rule for these. */
const LENGTH_KEYWORDS: Record<string, string> = {
  min_code_points: 'minLength',
  max_code_points: 'maxLength',
}

/** A self-contained JSON Schema. Checks that it cannot express are left out. */
export function jsonSchemaOf(schema: v.GenericSchema, side: 'input' | 'output'): JsonSchema {
  const {
    $schema: _dialect,
    $defs: _definitions,
    ...converted
  } = toJsonSchema(schema, {
    target: 'draft-2020-12',
    typeMode: side,
    errorMode: 'ignore',
    overrideAction({ valibotAction, jsonSchema }) {
      const keyword = LENGTH_KEYWORDS[valibotAction.type]
      if (keyword === undefined || !('requirement' in valibotAction)) return jsonSchema
      return { ...jsonSchema, [keyword]: valibotAction.requirement }
    },
    overrideSchema({ valibotSchema, jsonSchema }) {
      if (isLazy(valibotSchema)) {
        // The contracts use `lazy` for a body with a rarer second form, and for a field that may be blank.
        const usual = jsonSchemaOf(valibotSchema.getter(undefined), side)
        return valibotSchema === schema && usual.type === 'object'
          ? usual
          : { anyOf: [usual, { type: 'null' }] }
      }
      return jsonSchema
    },
  })
  return converted
}

function isLazy(schema: v.GenericSchema): schema is v.LazySchema<v.GenericSchema> {
  return v.isOfType('lazy', schema)
}

/** An object schema's fields. */
export function fieldsOf(
  object: JsonSchema,
): { name: string; required: boolean; schema: JsonSchema }[] {
  return Object.entries(object.properties ?? {}).map(([name, schema]) => ({
    name,
    required: object.required?.includes(name) ?? false,
    schema: typeof schema === 'object' ? schema : {},
  }))
}
