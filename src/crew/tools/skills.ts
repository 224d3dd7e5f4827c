import { describeSkills, loadSkills, skillTool } from '../../agent/skills.ts'
import type { Offer } from './registry.ts'

export const skillTools: Offer = ({ crew }) => {
  const { skills } = loadSkills(crew.settings.home)
  const tool = skillTool(skills)
  return [{ ...tool, spec: { ...tool.spec, description: describeSkills(skills) } }]
}
