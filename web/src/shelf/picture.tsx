import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { call } from '../api/client.ts'
import { BlobImage } from '../ui/blob-image.tsx'

interface PictureProps {
  projectId: string
  path: string | null
  /** Differs whenever the file does. */
  version?: string | null
  alt: string
  className: string
}

/** One of an app's pictures. It is fetched by script, because an `img` cannot send the token. */
export function Picture({ projectId: id, path, version, alt, className }: PictureProps): ReactNode {
  const { data: blob } = useQuery({
    queryKey: ['picture', id, path, version],
    queryFn: () => call('GET /api/apps/:id/file', { params: { id }, query: { path: path! } }),
    enabled: path !== null,
    staleTime: 'static',
  })
  return blob ? <BlobImage {...{ blob, alt, className }} /> : <span className={`block bg-sunken ${className}`} />
}
