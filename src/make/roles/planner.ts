import { z } from 'zod'
import { defineTool } from '../../agent/tool.ts'
import { Layout, Line, Permission, Plan, requirementsOf, Theme } from '../../contracts/plan.ts'
import { Requirement } from '../../contracts/workflow.ts'
import { findBlueprint } from '../app/blueprints.ts'
import { blueprintPlan } from '../app/scaffold.ts'
import type { Build } from '../build.ts'
import { blueprintGuide, briefing, converse, instructions, kitGuide } from './converse.ts'
import { accepted, Edge, type Fault } from './plan-rules.ts'

const MAX_REQUIREMENTS = 16

/** Steps are explained once, in the prompt. As JSON Schema they would cost ten times as much. */
export const LOOSE_STEPS = z.array(z.looseObject({ do: z.string() }))
export const LOOSE_REQUIREMENTS = z.array(Requirement.extend({ steps: LOOSE_STEPS })).optional()
export const shown = (schema: z.ZodType): object => z.toJSONSchema(schema, { io: 'input' })

/** Writes `setup` out wherever a workflow calls for it, so that the model need not repeat it. */
export function withSetup(input: unknown): unknown {
  const given = z.looseObject({ setup: LOOSE_STEPS, requirements: z.array(z.looseObject({ steps: LOOSE_STEPS })) })
  const { data } = given.safeParse(input)
  const expanded = (steps: { do: string }[]): object[] =>
    steps.flatMap((step) => (step.do === 'setup' ? data!.setup : step))
  return data
    ? { ...data, requirements: data.requirements.map((each) => ({ ...each, steps: expanded(each.steps) })) }
    : input
}

/** What the user sees of a plan, and a change may leave as it is. */
export const Looks = z.object({
  description: Line(300).describe('One sentence for the user.'),
  language: Plan.shape.language.describe('Such as "en".'),
  icon: Plan.shape.icon.describe('Any Lucide icon name, for the app itself.'),
  accent: Plan.shape.accent.describe('A colour that suits it, as #rrggbb.'),
  layout: Layout.optional().describe("The page pattern. Leave out to keep the starting point's."),
  theme: Theme.partial().optional(),
})

export const Work = z.object({
  pictures: Plan.shape.pictures.default({}),
  permissions: z.array(Permission).default([]),
  design: z.string().trim().max(8000).default(''),
  setup: LOOSE_STEPS.optional().describe(
    'Opening steps that several workflows share. The step {"do": "setup"} stands for them.',
  ),
  requirements: z.array(Requirement).max(MAX_REQUIREMENTS).default([]),
  choices: z.array(Line(300)).max(10).default([]),
})

export const Limits = z.array(Line(400)).max(20)

const Draft = z.object({
  ...Looks.shape,
  params: z.unknown(),
  keepsData: z.boolean(),
  ...Work.shape,
  edgesThatCannotOccur: z.array(Edge).default([]),
  limits: Limits.default([]),
})
type Draft = z.infer<typeof Draft>

export const featuresOf = (requirements: Requirement[]): string[] =>
  requirements.filter(({ edge }) => !edge).map(({ text }) => text)

/** The planner's standing orders, which differ by whether pictures can be painted. */
export function plannerSystem({ parts: { engine } }: Build, ...more: string[]): string[] {
  const pictures = instructions(engine?.model?.paint ? 'pictures-painted' : 'pictures-drawn')
  return [instructions('planner'), pictures, ...more, instructions('workflows'), kitGuide()]
}

function toPlan(build: Build, draft: Draft): Plan {
  const { name, blueprint } = build.state.brief!
  const { pictures, design, requirements: added, choices } = draft
  const base = blueprintPlan(blueprint, draft.params)
  return {
    ...base,
    ...Looks.parse(draft),
    theme: { ...base.theme, ...draft.theme },
    name,
    pictures,
    design,
    added,
    choices,
    permissions: [...new Set([...base.permissions, ...draft.permissions])],
    features: [...(blueprint === 'blank' ? [] : base.features), ...featuresOf(added)],
    // The blueprint's limits may be just what the new work removes.
    limits: [...draft.limits, ...(added.length === 0 ? base.limits : [])],
  }
}

function faultsOf(plan: Plan, { edgesThatCannotOccur }: Draft): Fault[] {
  if (plan.added.length === 0)
    return [
      plan.design !== '' && 'A design needs requirements that test it. If the blueprint is enough, give no design.',
    ]
  return Edge.options.map(
    (edge) =>
      !edgesThatCannotOccur.includes(edge) &&
      !requirementsOf(plan).some((tried) => tried.edge === edge) &&
      `No workflow has the edge ${edge}. Add one, or if what you add cannot meet it, list it in edgesThatCannotOccur.`,
  )
}

export async function planApp(build: Build): Promise<Plan> {
  const { name, blueprint } = build.state.brief!
  const { params, limits } = findBlueprint(blueprint)
  const draft = Draft.extend({ params: params.prefault({}) })
  const submit = defineTool({
    name: 'submit_plan',
    description: 'Hand in the plan. It is checked, and its workflows are run against the untouched blueprint.',
    input: z.preprocess(withSetup, draft),
    jsonSchema: shown(draft.extend({ requirements: LOOSE_REQUIREMENTS })),
    async run(given) {
      const plan = toPlan(build, given)
      return { finish: await accepted(build, plan, given.keepsData, faultsOf(plan, given)) }
    },
  })
  const start = `The app is called "${name}". It starts from the blueprint ${blueprint}:\n${blueprintGuide(blueprint)}`
  const told = `Its limits, which the user is told unless you add requirements: ${limits.join(' ')}`
  return converse(build, {
    name: 'plan',
    system: plannerSystem(build),
    prompt: await briefing(build, start, limits.length > 0 && told),
    tools: [submit],
  })
}
