/**
 * The building blocks of input. They take values as forms and billing modules send them: text is
 * trimmed, a blank counts as null, and numbers and booleans may arrive as strings.
 */

export * from './fields/basic.ts'
export * from './fields/blanks.ts'
export * from './fields/body-forms.ts'
export * from './fields/moment.ts'
export * from './fields/network.ts'
export * from './fields/passwords.ts'
