/** Something that the user can mend. Its message names the cause, and is shown without a stack. */
export class Refusal extends Error {
  override readonly name = 'Refusal'
}
