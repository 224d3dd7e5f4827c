// Reads what a PRD's Markdown asks to be made. The text is the one source, so the user's edits count.
import { VibeError } from '../../contracts/errors.ts'
import { TaskFields } from '../../contracts/tasks.ts'

const MAX_TASKS = 50

const HEADING = /^ {0,3}(#{1,6})[ \t]+(\S.*)$/s
const FENCE = /^\s*(`{3,}|~{3,})(.*)$/s
const TASK = /^task(?: +#?(\d+))? *(?:[:.–—-] +|:|$)(.*)$/is
const APP = /^app request:?$/i
const DEPENDS = /^[ \t*_-]*depends on[*_]*:(.*)$/is

interface PlannedTask {
  title: string
  description: string
  /** Indexes of earlier tasks. */
  needs: number[]
}

export interface Plan {
  title: string
  tasks: PlannedTask[]
  /** For Make. A plan has either this or tasks. */
  request: string
}

interface Section {
  level: number
  heading: string
  lines: string[]
  needs: number[]
}

function refuse(reason: string): never {
  throw new VibeError('usage', reason)
}

/** A section runs to the next heading of its level or above, or to the next task. Nothing in a code block counts. */
function sectionsOf(markdown: string): { title?: string; sections: Section[] } {
  const sections: Section[] = []
  let title: string | undefined
  let open: Section | undefined
  let fence = ''
  for (const line of markdown.split(/\r?\n/)) {
    const [, marks = '', rest = ''] = FENCE.exec(line) ?? []
    if (!fence) fence = rest.includes('`') ? '' : marks
    else if (marks.startsWith(fence) && !rest.trim()) fence = ''
    const [, hashes, words = ''] = (!fence && HEADING.exec(line)) || []
    const [level, heading] = [hashes?.length ?? Infinity, words.replaceAll('**', '').trim()]
    const needs = !fence && DEPENDS.exec(line)
    if (level === 1) title ??= heading
    if (level > 1 && (TASK.test(heading) || APP.test(heading)))
      sections.push((open = { level, heading, lines: [], needs: [] }))
    else if (open && level <= open.level) open = undefined
    else if (open && needs && TASK.test(open.heading) && /^(tasks?|and|none|[^\p{L}])*$/iu.test(needs[1]!))
      open.needs.push(...(needs[1]!.match(/\d+/g) ?? []).map(Number))
    else open?.lines.push(line)
  }
  return { title, sections }
}

function tasksOf(sections: Section[]): PlannedTask[] {
  if (sections.length > MAX_TASKS) refuse(`A PRD holds ${MAX_TASKS} tasks at most.`)
  const numbers = sections.map(({ heading }) => Number(TASK.exec(heading)![1]))
  return sections.map(({ heading, lines, needs }, index) => {
    const [title, description] = [TASK.exec(heading)![2]!.trim(), lines.join('\n').trim()]
    const name = `"${heading.slice(0, 60)}"`
    if (!TaskFields.shape.title.safeParse(title).success) refuse(`${name} needs a title of up to 300 characters.`)
    if (!TaskFields.shape.description.safeParse(description).success) refuse(`${name} is too long for a task.`)
    const twice = needs.find((number) => numbers.indexOf(number) !== numbers.lastIndexOf(number))
    if (twice !== undefined) refuse(`${name} depends on task ${twice}, and two tasks have that number.`)
    // A task that the user has struck out is not waited for.
    const earlier = [...new Set(needs)].map((number) => numbers.indexOf(number)).filter((found) => found >= 0)
    if (earlier.some((found) => found >= index)) refuse(`${name} can depend only on tasks above it.`)
    return { title, description, needs: earlier }
  })
}

export function readPlan(markdown: string): Plan {
  const { title = 'Untitled', sections } = sectionsOf(markdown)
  const tasks = tasksOf(sections.filter(({ heading }) => TASK.test(heading)))
  const requests = sections.filter(({ heading }) => APP.test(heading))
  const request = requests
    .flatMap(({ lines }) => lines)
    .join('\n')
    .trim()
  if (tasks.length === 0 && !request)
    refuse('The PRD has nothing to make. It needs sections headed "## Task 1: TITLE", or text under "## App request".')
  if (tasks.length > 0 && request) refuse('The PRD has both tasks and an app request. Keep one or the other.')
  return { title: title.slice(0, 150), tasks, request }
}
