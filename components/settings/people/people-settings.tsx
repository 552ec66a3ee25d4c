'use client'

import { useQuery } from '@tanstack/react-query'
import { OWNER } from '@/server/core/accounts/names'
import { useMe } from '../../shell/me'
import { PageSection } from '../../shell/page-body'
import { useTRPC } from '../../shell/trpc'
import { Badge } from '../../ui/badge'
import { Loaded } from '../../ui/loaded'
import { Row, Rows } from '../rows'
import { Invitations } from './invitations'
import { PersonRow } from './person-row'

export function PeopleSettings() {
  const people = useQuery(useTRPC().people.list.queryOptions())
  const myId = useMe().data?.id
  return (
    <>
      <PageSection title="People" description="A change of role, or a removal, takes effect at once.">
        <Loaded query={people} what="The people">
          {({ people }) => (
            <Rows label="People">
              <Row
                title={
                  <>
                    {OWNER} {myId === OWNER && <Badge>You</Badge>}
                  </>
                }
                facts="Whoever has the owner’s token. Always an owner."
              />
              {people
                .toSorted((a, b) => a.name.localeCompare(b.name))
                .map((person) => (
                  <PersonRow key={person.id} person={person} isMe={person.id === myId} />
                ))}
            </Rows>
          )}
        </Loaded>
      </PageSection>
      <Invitations />
    </>
  )
}
