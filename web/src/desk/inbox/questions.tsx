import { type ReactNode, useId } from 'react'
import type { Question } from '../../../../src/contracts/permissions.ts'

export interface Reply {
  chosen: string[]
  own: string
}

export const NO_REPLY: Reply = { chosen: [], own: '' }

export const wordsOf = ({ chosen, own }: Reply = NO_REPLY): string => [...chosen, own.trim()].filter(Boolean).join(', ')

export function QuestionFields(props: Question & { reply: Reply; onChange(reply: Reply): void }): ReactNode {
  const { question, choices, isMultiple, reply, onChange } = props
  const name = useId()
  const { chosen, own } = reply
  function pick(label: string): void {
    if (!isMultiple) return onChange({ chosen: [label], own: '' })
    onChange({ own, chosen: chosen.includes(label) ? chosen.filter((each) => each !== label) : [...chosen, label] })
  }
  return (
    <fieldset className="min-w-0 space-y-1.5">
      <legend className="font-semibold whitespace-pre-line">{question}</legend>
      {choices.map(({ label, description }, index) => (
        <label
          key={index}
          className="flex cursor-pointer gap-2.5 rounded-xl border border-line px-3 py-1.5 hover:bg-sunken has-checked:border-ink has-checked:bg-tool-soft"
        >
          <input
            {...{ name, type: isMultiple ? 'checkbox' : 'radio', checked: chosen.includes(label) }}
            className="mt-1 size-4 shrink-0"
            onChange={() => pick(label)}
          />
          <span className="min-w-0">
            {label}
            {description && <span className="block text-sm text-muted">{description}</span>}
          </span>
        </label>
      ))}
      <input
        aria-label={`In your own words: ${question}`}
        placeholder={choices.length === 0 ? 'Your answer' : isMultiple ? 'Anything else' : 'Or in your own words'}
        required={chosen.length === 0}
        pattern=".*\S.*"
        className="field"
        value={own}
        onChange={({ target }) => onChange({ chosen: isMultiple ? chosen : [], own: target.value })}
      />
    </fieldset>
  )
}
