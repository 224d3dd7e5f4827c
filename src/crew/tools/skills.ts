import { describeSkills, loadSkills, skillTool } from '../../agent/skills.ts'
import { isFenced } from '../../store/fence.ts'
import type { Offer } from './registry.ts'

/** The agents that have these only read. Coder gets its skills from Desk. */
export const skillTools: Offer = async ({ crew, projectId }) => {
  const skills = loadSkills(crew.settings.home, await isFenced(crew.store.db, projectId)).skills.filter(
    ({ edits }) => !edits,
  )
  const tool = skillTool(skills)
  return [{ ...tool, spec: { ...tool.spec, description: describeSkills(skills) } }]
}
