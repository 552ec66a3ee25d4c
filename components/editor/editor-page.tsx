'use client'

import { useQuery } from '@tanstack/react-query'
import { useMe } from '../shell/me'
import { PageHeader } from '../shell/page-header'
import { refusalCode, useTRPC } from '../shell/trpc'
import { ButtonLink } from '../ui/button'
import { ErrorState } from '../ui/error-state'
import { Spinner } from '../ui/spinner'
import { Workspace } from './workspace'

/** The tree is fetched once for each visit. From then on the editor has the newer text. */
const ONCE = { gcTime: 0, staleTime: 'static' } as const

export function EditorPage({ id }: { id: string }) {
  const tree = useQuery(useTRPC().trees.get.queryOptions({ id }, ONCE))
  // So that nobody is shown, for a moment, what they cannot use.
  const isRoleKnown = !useMe().isPending
  if (tree.data && isRoleKnown) return <Workspace key={id} opened={tree.data} />

  const isMissing = refusalCode(tree.error) === 'NOT_FOUND'
  return (
    <>
      <PageHeader title="Tree" parent={{ label: 'Trees', href: '/trees' }} />
      {tree.error ? (
        <ErrorState
          title="This tree cannot be opened"
          error={tree.error}
          onRetry={isMissing ? undefined : tree.refetch}
        >
          <ButtonLink href="/trees">See all trees</ButtonLink>
        </ErrorState>
      ) : (
        <p role="status" className="flex grow items-center justify-center gap-2 bg-canvas text-muted">
          <Spinner /> Opening the tree…
        </p>
      )}
    </>
  )
}
