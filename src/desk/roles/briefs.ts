import type { Work } from '../../agent/engines/engine.ts'
import type { Assignment } from '../assignment.ts'

export type Brief = Pick<Work, 'system' | 'prompt' | 'tools' | 'finishWith'>

/** Its conversation's result is the spec's text. */
export declare function investigationBrief(assignment: Assignment): Promise<Brief>
/** `previewUrl` is set when the run has a dev server and a browser. */
export declare function implementationBrief(assignment: Assignment, previewUrl?: string): Promise<Brief>
/** For an investigation that is sent back. `editedSpec` is set where the user changed the agent's text. */
export declare function specFeedback(feedback: string | undefined, editedSpec: string | undefined): string
/** For an implementation whose spec was changed and approved again. */
export declare function newContract(spec: string): string
/** For an implementation that is told to go on after the judge turned it down. */
export declare function whatIsMissing(verdict: import('../../contracts/tasks.ts').Verdict): string
