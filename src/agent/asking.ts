import type { Question } from '../contracts/permissions.ts'
import {
  type Approval,
  decideApproval,
  requestApproval,
  type RequestOptions,
  type StoredAnswer,
} from '../store/approvals.ts'
import type { Redactor } from '../system/redactor.ts'
import type { AgentOptions } from './agent.ts'
import { isGranted } from './permissions.ts'
import { type ToolContext, ToolError } from './tool.ts'

/** Unwinds a call that needs an answer from the user. The call is made again after the answer. */
export class Waiting extends Error {
  constructor(readonly approval: Approval) {
    super(approval.reason)
  }
}

export interface AskingOptions extends Pick<AgentOptions, 'run' | 'grants' | 'unattended'> {
  redactor: Redactor
}

/** The one way in which either engine turns to the user. Make one for each stretch of work. */
export class Asking {
  constructor(private readonly options: AskingOptions) {}

  forCall(callId: string, signal: AbortSignal): Pick<ToolContext, 'callId' | 'requireApproval' | 'ask'> {
    return {
      callId,
      requireApproval: (subject, reason, how) => this.#requireApproval(subject, reason, signal, how),
      ask: (questions) => this.#ask(questions, callId, signal),
    }
  }

  async #requireApproval(subject: string, reason: string, signal: AbortSignal, how?: RequestOptions): Promise<void> {
    const { unattended, grants = [] } = this.options
    if (isGranted(subject, grants)) return
    const answer = await this.#answerTo(subject, reason, signal, unattended ? {} : how)
    if (answer.approved) return
    const advice = answer.note ? `The user says: ${answer.note}` : 'Do without it, or say in your answer what you need.'
    throw new ToolError(`Permission denied (${subject}), so nothing was done. ${advice}`)
  }

  async #ask(questions: Question[], callId: string, signal: AbortSignal): Promise<string[]> {
    const reason = questions.map(({ question }) => question).join('\n')
    // The same question may have another answer later.
    const subject = `question: ${questions[0]?.question} (call ${callId.slice(-8)})`
    const { approved, answers, note } = await this.#answerTo(subject, reason, signal, { questions })
    if (approved) return answers
    const advice = note ? `They say: ${note}` : 'Make a sensible choice, and say what it was.'
    throw new ToolError(`The user did not answer. ${advice}`)
  }

  async #answerTo(
    subject: string,
    reason: string,
    signal: AbortSignal,
    how: RequestOptions = {},
  ): Promise<StoredAnswer> {
    const { run, redactor, unattended } = this.options
    signal.throwIfAborted()
    const approval = await requestApproval(
      run,
      asShown(redactor, subject),
      asShown(redactor, reason),
      redactor.json(how),
    )
    if (approval.status !== 'pending') return answerOf(approval)
    if (unattended) return decideApproval(run, approval.id, false).then(() => answerOf(undefined))
    throw new Waiting(approval)
  }
}

/** Unlike `storable` it marks a NUL, so that two requests which differ by one do not share an answer. */
const asShown = (redactor: Redactor, text: string): string =>
  redactor.text(text).replaceAll('\0', '\uFFFD').toWellFormed()

export function answerOf(approval: Approval | undefined): StoredAnswer {
  return { approved: approval?.status === 'approved', answers: [], note: '', ...JSON.parse(approval?.answer ?? '{}') }
}
