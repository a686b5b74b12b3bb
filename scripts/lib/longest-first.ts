import { BaseSequencer, type TestSpecification } from 'vitest/node'

/** Each keeps a worker busy for long. Started late, it would run on alone at the end. */
const LONGEST = /\/(conformance|every-step\.db|authorization\.db|soak)\.test\.ts$/

export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (LONGEST.test(moduleId) ? 0 : 1)
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b))
  }
}
