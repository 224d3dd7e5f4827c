/** Such as `phonePath(projectId, 'reviews', reviewId)`. */
export const phonePath = (...parts: string[]): string => ['/phone', ...parts].join('/')

/** Where a link to one of Crew's pages leads in the phone app. What it has no screen for opens in the full pages. */
export function inPhone(path: string): string {
  const [, id, rest] = /^\/crew\/([^/?]+)(.*)$/.exec(path) ?? []
  if (!id) return path
  if (rest === '' || rest === '/incidents') return phonePath(id, 'status')
  return rest!.startsWith('/reviews') ? phonePath(id) + rest : path
}
