import { type ReactNode, useState } from 'react'
import type { Project } from '../../../../src/contracts/projects.ts'
import type { Task } from '../../../../src/contracts/tasks.ts'
import { useRead } from '../../api/hooks.ts'
import { Select } from '../../ui/field.tsx'
import { ENGINE_WORDS, MODE_HINTS, MODE_WORDS, PRIORITY_WORDS } from '../status.tsx'
import type { Dependency, Draft } from './draft.ts'
import { type Token, Tokens } from './tokens.tsx'

interface PropertiesProps {
  project: Project
  task?: Task
  draft: Draft
  change(part: Partial<Draft>): void
}

function Labels({ project: { id }, draft: { labels }, change }: PropertiesProps): ReactNode {
  const [typed, onType] = useState('')
  const known = useRead('GET /api/projects/:id/board', { params: { id }, query: { search: '' } }).data?.labels ?? []
  const fresh = typed.trim()
  const near = known.filter((name) => name !== fresh && name.toLowerCase().includes(fresh.toLowerCase()))
  const tokenOf = (name: string): Token => ({
    key: name,
    text: name,
    toggle: () => change({ labels: labels.includes(name) ? labels.filter((one) => one !== name) : [...labels, name] }),
  })
  return (
    <Tokens
      {...{ typed, onType, label: 'Labels', placeholder: 'Add a label' }}
      chosen={labels.map(tokenOf)}
      offered={(fresh ? [fresh, ...near] : near).map(tokenOf)}
      onLeave={() => (fresh && !labels.includes(fresh) && tokenOf(fresh).toggle(), onType(''))}
    />
  )
}

function Dependencies({ project: { id }, task, draft: { dependencies }, change }: PropertiesProps): ReactNode {
  const [typed, onType] = useState('')
  const { data = [] } = useRead('GET /api/projects/:id/tasks', { params: { id }, query: { search: typed } })
  const tokenOf = (one: Dependency): Token => ({
    key: one.id,
    text: `#${one.number} ${one.title}`,
    toggle: () =>
      change({
        dependencies: dependencies.includes(one)
          ? dependencies.filter((other) => other !== one)
          : [...dependencies, one],
      }),
  })
  return (
    <Tokens
      {...{ typed, onType, label: 'Depends on', placeholder: 'Find a task' }}
      chosen={dependencies.map(tokenOf)}
      offered={data.filter((card) => card.id !== task?.id).map(tokenOf)}
    />
  )
}

export function Properties(props: PropertiesProps): ReactNode {
  const { project, task, draft, change } = props
  const repository = project.repositories.find(({ id }) => id === draft.repositoryId) ?? project.repositories[0]!
  const { data = [] } = useRead('GET /api/repositories/:id/branches', { params: { id: repository.id } })
  const branches = [...new Set(draft.baseBranch ? [draft.baseBranch, ...data] : data)]
  const hasBegun = Boolean(task?.runs.length || task?.spec)
  return (
    <div className="min-w-0 space-y-3.5">
      <div className="grid grid-cols-2 gap-x-3 gap-y-1.5">
        <Select
          label="Mode"
          disabled={hasBegun || Boolean(draft.claudeSession)}
          options={MODE_WORDS}
          value={draft.mode}
          onChange={(mode) => change({ mode })}
        />
        <Select
          label="Priority"
          options={PRIORITY_WORDS}
          value={draft.priority}
          onChange={(priority) => change({ priority })}
        />
        <p className="col-span-2 text-sm text-muted">{MODE_HINTS[draft.mode]}</p>
      </div>
      <Labels {...props} />
      <Dependencies {...props} />
      {project.repositories.length > 1 && (
        <Select
          label="Repository"
          disabled={hasBegun}
          options={project.repositories.map(({ id, folder }) => [id, folder.split('/').slice(-2).join('/')])}
          value={draft.repositoryId}
          onChange={(repositoryId) => change({ repositoryId, baseBranch: null })}
        />
      )}
      <Select
        label="Base branch"
        disabled={hasBegun}
        options={[
          ['', `Default (${repository.baseBranch})`],
          ...branches.map((name): [string, string] => [name, name]),
        ]}
        value={draft.baseBranch ?? ''}
        onChange={(name) => change({ baseBranch: name || null })}
      />
      <Select
        label="Engine"
        disabled={Boolean(draft.claudeSession)}
        options={{ '': project.engine ? `Default (${ENGINE_WORDS[project.engine]})` : 'Default', ...ENGINE_WORDS }}
        value={draft.engine ?? ''}
        onChange={(engine) => change({ engine: engine || null })}
      />
    </div>
  )
}
