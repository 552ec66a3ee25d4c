/** All that can be done without being signed in. These are plain forms, so a stranger is served none of the app. */
import type { IncomingMessage, ServerResponse } from 'node:http'
import { getTRPCErrorFromUnknown } from '@trpc/server'
import { getHTTPStatusCodeFromError } from '@trpc/server/http'
import { z } from 'zod'
import { personName } from '@/server/core/accounts/name-rules'
import { MAX_TYPED_LENGTH } from '@/server/core/accounts/names'
import { newPassword } from '@/server/core/accounts/new-password'
import { withArticle } from '@/server/core/accounts/roles'
import type { Cookie, Link } from '@/server/engine/accounts'
import { refusal, withStatus } from '../api-error'
import type { Access } from './access'
import { readForm } from './read-body'
import { send } from './replies'
import { linkPage, signInPage } from './sign-in-pages'

export const JOIN_PATH = '/join'

/** A form is posted to the page that was asked for. A token in a link is then taken out of the address bar. */
export async function signIn(request: IncomingMessage, response: ServerResponse, url: URL, access: Access) {
  const form = request.method === 'POST' ? await readForm(request) : undefined
  const token = (form ?? url.searchParams).get('token')?.trim()
  const typed = (field: string) => form?.get(field)?.slice(0, MAX_TYPED_LENGTH) ?? ''
  const name = typed('name')
  try {
    if (token !== undefined && !access.isToken(request, token, 'link')) {
      throw refusal('unauthorized', 'That is not this server’s token.')
    }
    const cookie = token
      ? access.sessions.beginOwners()
      : form && (await access.signIn(request, name, typed('password')))
    if (!cookie) throw refusal('unauthorized', form ? 'That name or password is wrong.' : '')
    url.searchParams.delete('token')
    // A path that began with two slashes would lead to another site.
    enter(response, url.pathname.replace(/^\/+/, '/') + url.search, access.setCookie(request, cookie))
  } catch (error) {
    const { status, complaint } = complaintAbout(error)
    const hasPeople = (await access.accounts.people.list()).length > 0
    send(response, status, 'text/html', signInPage({ hasPeople, name, complaint, triedToken: token !== undefined }))
  }
}

/** Only posting the form uses a link up, so a chat's preview of it does not. */
export async function followLink(request: IncomingMessage, response: ServerResponse, url: URL, access: Access) {
  const form = request.method === 'POST' ? await readForm(request) : undefined
  let link: Link | undefined
  try {
    link = await access.findLink(request, url.searchParams.get('code')?.trim() ?? '')
    if (!link) throw refusal('not-found', 'It has been used or revoked, or has expired. Ask an owner for a new one.')
    if (!form) return send(response, 200, 'text/html', linkPage({ link }))
    const cookie = await redeem(link, form, access, access.addresses.client(request))
    enter(response, '/', cookie && access.setCookie(request, cookie))
  } catch (error) {
    const { status, complaint } = complaintAbout(error)
    send(response, status, 'text/html', linkPage({ link, name: form?.get('name') ?? '', complaint }))
  }
}

async function redeem(link: Link, form: URLSearchParams, access: Access, address: string): Promise<Cookie | undefined> {
  const { sessions, accounts } = access
  const name = link.role ? personName.parse(form.get('name') ?? '') : link.note
  const password = newPassword.parse(form.get('password') ?? '')
  await (link.role ? sessions.join(link, name, password) : sessions.resetPassword(link, password))
  const deed = link.role ? `joined as ${withArticle(link.role)}` : 'set a new password'
  await accounts.activity.record(name, `${deed}, with a link from ${link.maker}`)
  return sessions.signIn(name, password, address)
}

function enter(response: ServerResponse, location: string, cookie?: string): void {
  response.writeHead(302, { location, 'cache-control': 'no-store', ...(cookie && { 'set-cookie': cookie }) })
  response.end()
}

/** Throws again what is Treeline's own fault. */
function complaintAbout(cause: unknown): { status: number; complaint?: string } {
  if (cause instanceof z.ZodError) return { status: 400, complaint: cause.issues[0]?.message }
  const error = withStatus(getTRPCErrorFromUnknown(cause))
  if (error.code === 'INTERNAL_SERVER_ERROR') throw cause
  return { status: getHTTPStatusCodeFromError(error), complaint: error.message }
}
