// Signs in an agent's last words that the work is not done. A false alarm costs more than a miss, which review catches.
import { blocksOf, childrenOf, isList, wordsOf } from '../spec/markdown.ts'

export type Sign = 'question' | 'partial' | 'blocked'

const READ_CHARS = 5000
const I = String.raw`\bI`
const CANNOT = String.raw`${I}( can't| cannot| couldn't| could not|('m| am| was) (unable|not able) to| wasn't able to)`
const any = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'), 'i')

const SIGNS: Record<Sign, RegExp> = {
  blocked: any(
    `${CANNOT} (proceed|continue|go on|complete|finish|fix|implement|make (this|the) change)(?!.*, (so|but) I)`,
    String.raw`${I}('m| am) (blocked|stuck)\b`,
    '^blocked(:| by| on)',
    String.raw`\b(the|this) task (cannot|can't|could not) be`,
  ),
  question: any(
    String.raw`\b((should|shall) (I|we)|which\b|^where|is it (ok|okay|acceptable)|what should|(do|would) you (want|like|prefer)|(can|could) you)\b.*\?$`,
    '(^|, )please (confirm|clarify|choose|advise|provide|tell me)',
    '^let me know (which|whether|how you)',
    `${I} need (your|you to)`,
  ),
  partial: any(
    String.raw`\b(I|we) (still (need|have) to|ran out of|(didn't|did not) (get to|finish)|only (managed|got))`,
    String.raw`\b(I|but) (haven't|have not) (yet\b|.* yet\b)`,
    `${I} left (a |some )?(placeholder|stub|todo)`,
    String.raw`\b(a partial (implementation|fix|solution)|partially (implemented|done|fixed|complete))`,
    '^(remaining (work|steps|tasks)|still to do|not done)(:|$)',
    String.raw`\b(tests?|checks?|build) (is |are )?still fail(?!.*\b(without|before)\b)`,
    String.raw`\bnot (implemented yet|yet implemented)\W*$`,
  ),
}
/** A finished agent often offers more. One that offers the rest, a choice, or nothing but an offer has not finished. */
const OFFER = /\b((you|want) (like |want )?me to|(should|shall) I also)\b(?!.*\b(continue|proceed|go ahead|finish)\b)/i
const CHOICE = /^(?!.*\b(also|too|as well|anything)\b).*\bor\b/i
const QUOTED = /`[^`]*`|"[^"]*"|“[^”]*”/g
const SENTENCE = new RegExp(`(?! )(${QUOTED.source}|.)+?([.?!](?= [A-Z\`])|$)`, 'g')

function sentencesOf(message: string): string[] {
  return blocksOf(message.slice(-READ_CHARS).toWellFormed())
    .filter(({ type }) => type !== 'pre' && type !== 'blockquote')
    .flatMap((block) => (isList(block) ? childrenOf(block) : [block]))
    .flatMap((block) => wordsOf([block]).match(SENTENCE) ?? [])
}

/** The first sign, and the sentence that gave it. The rules know English only. */
export function signIn(message: string): { sign: Sign; sentence: string } | undefined {
  const sentences = sentencesOf(message)
  for (const sentence of sentences) {
    const own = sentence.replaceAll(QUOTED, 'it').replaceAll('’', "'")
    const sign = (Object.keys(SIGNS) as Sign[]).find((name) => SIGNS[name].test(own))
    const offersMore = sign === 'question' && sentences.length > 1 && OFFER.test(own) && !CHOICE.test(own)
    if (sign && !offersMore) return { sign, sentence }
  }
  return undefined
}
