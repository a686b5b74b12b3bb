import type { Timing } from '../timing.ts'

/** In a row, during a rush. */
const MOST_SURVEYS_LEFT_OUT = 2

/** When each node's slower chores are due. Always to the nearest round, as none begins on the dot. */
export class Timetable {
  readonly #timing: Timing
  readonly #surveyedAt = new Map<number, number>()
  readonly #leftOut = new Map<number, number>()
  readonly #sampledAt = new Map<number, number>()
  #announcedAt = 0

  constructor(timing: Timing) {
    this.#timing = timing
  }

  isSurveyDue(nodeId: number): boolean {
    return this.#hasPassed(this.#timing.survey, this.#surveyedAt.get(nodeId))
  }

  /** Passes over a due survey, and keeps the node's rhythm. False if that one cannot be spared. */
  leaveOutSurvey(nodeId: number): boolean {
    const leftOut = this.#leftOut.get(nodeId) ?? 0
    if (!this.#surveyedAt.has(nodeId) || leftOut === MOST_SURVEYS_LEFT_OUT) return false
    this.#leftOut.set(nodeId, leftOut + 1)
    this.#surveyedAt.set(nodeId, Date.now())
    return true
  }

  /** A node's second survey comes early by its `place`, so that they do not all share one round. */
  noteSurvey(nodeId: number, place: number, startedAt: number): void {
    const { watch, survey } = this.#timing
    const early = this.#surveyedAt.has(nodeId) || survey <= watch ? 0 : (place * watch) % survey
    this.#surveyedAt.set(nodeId, startedAt - early)
    this.#leftOut.delete(nodeId)
  }

  /** Every round then surveys it, until it answers. */
  noteSilence(nodeId: number): void {
    this.#surveyedAt.delete(nodeId)
  }

  /** True once in each period, for the graphs of a node that keeps no history. */
  claimSample(nodeId: number): boolean {
    const isDue = this.#hasPassed(this.#timing.sample, this.#sampledAt.get(nodeId))
    if (isDue) this.#sampledAt.set(nodeId, Date.now())
    return isDue
  }

  /** True once for a survey of all nodes, or admins' pages would refetch after each node's. */
  claimAnnouncement(): boolean {
    const isDue = this.#hasPassed(this.#timing.survey, this.#announcedAt)
    if (isDue) this.#announcedAt = Date.now()
    return isDue
  }

  #hasPassed(period: number, since = 0): boolean {
    return Date.now() - since >= period - this.#timing.watch / 2
  }
}
