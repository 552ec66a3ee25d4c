import { MAX_NAME_LENGTH, MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from '@/server/core/accounts/names'
import { ROLE_SUMMARIES, withArticle } from '@/server/core/accounts/roles'
import type { Link } from '@/server/engine/accounts'

/** What the last try left behind. */
interface Try {
  name?: string
  complaint?: string
}

/** Until someone has been invited, it asks only for the token. */
export function signInPage({
  hasPeople,
  triedToken,
  name,
  complaint,
}: Try & { hasPeople: boolean; triedToken: boolean }) {
  const asksForToken = !hasPeople || triedToken
  const tokenForm = `
  <p>Open the link that Treeline printed in the terminal when it started, or paste the token from the end of it.</p>
  <form method="post" class="row">
    <input name="token" type="password" aria-label="Token" placeholder="Token" autocomplete="off" required
      ${asksForToken ? 'autofocus' : ''}>
    <button>${hasPeople ? 'Use token' : 'Sign in'}</button>
  </form>
  ${asksForToken ? alert(complaint) : ''}
  <p><small>The token is <code>TREELINE_TOKEN</code> if that is set, or else in the file <code>token</code> in the
    data folder.</small></p>`
  const passwordForm = `
  <form method="post">
    <label>Name <input name="name" value="${asText(name)}" autocomplete="username" required
      ${asksForToken || name ? '' : 'autofocus'}></label>
    <label>Password <input name="password" type="password" autocomplete="current-password" required
      ${name ? 'autofocus' : ''}></label>
    ${asksForToken ? '' : alert(complaint)}
    <button>Sign in</button>
  </form>
  <p><small>No account, or a forgotten password? Ask an owner for a link.</small></p>
  <details ${triedToken ? 'open' : ''}><summary>I have the owner’s token</summary>${tokenForm}</details>`
  return page('Sign in', 'Sign in to Treeline', hasPeople ? passwordForm : tokenForm)
}

export function linkPage({ link, name, complaint }: Try & { link?: Link }): string {
  if (!link) return page('Link', 'This link does not work', `${alert(complaint)}<p><a href="/">Go to sign in</a></p>`)
  const { role, maker, note } = link
  const form = (nameAttributes: string, nameHelp: string, action: string) => `
  <form method="post">
    <label>Name <input name="name" autocomplete="username" aria-describedby="name-help" ${nameAttributes}></label>
    <small id="name-help">${nameHelp}</small>
    <label>${role ? 'Password' : 'New password'} <input name="password" type="password" autocomplete="new-password"
      aria-describedby="password-help" minlength="${MIN_PASSWORD_LENGTH}" maxlength="${MAX_PASSWORD_LENGTH}" required
      ${role ? '' : 'autofocus'}></label>
    <small id="password-help">At least ${MIN_PASSWORD_LENGTH} characters.</small>
    ${alert(complaint)}
    <button>${action}</button>
  </form>`
  if (!role) {
    const fields = form(`value="${asText(note)}" readonly`, 'You sign in with this.', 'Set password')
    return page('New password', 'Choose a new password', `<p>This signs you out everywhere else.</p>${fields}`)
  }
  const fields = form(
    `value="${asText(name)}" maxlength="${MAX_NAME_LENGTH}" required autofocus`,
    'You sign in with it, and it stands beside what you do. It cannot be changed.',
    'Join',
  )
  const invitation = `You are invited by ${asText(maker)}, as ${withArticle(role)}: someone who ${ROLE_SUMMARIES[role].toLowerCase()}`
  return page('Join', 'Join Treeline', `<p>${invitation}</p>${fields}`)
}

const asText = (text = '') => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)

const alert = (complaint?: string) => (complaint ? `<p role="alert">${asText(complaint)}</p>` : '')

function page(title: string, heading: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Treeline</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
<main>
  <svg viewBox="0 0 24 24" aria-hidden="true"><path d="M12 7v5M5 17v-5h14v5"/>
    <circle cx="12" cy="4.5" r="2.5"/><circle cx="5" cy="19.5" r="2.5"/><circle cx="19" cy="19.5" r="2.5"/></svg>
  <h1>${heading}</h1>${body}
</main>
</html>`
}

const STYLE = `
:root { color-scheme: light dark; --accent: light-dark(#0b6468, #62cfc9); --line: light-dark(#c9cac3, #414b4b);
  --muted: light-dark(#5c6360, #9aa5a2) }
body { margin: 0; min-height: 100dvh; display: grid; place-items: center; font: 14px/1.55 system-ui, sans-serif;
  background: light-dark(#f7f7f4, #0e1111); color: light-dark(#1a1e1d, #e8ecea) }
main { box-sizing: border-box; width: min(26rem, 100vw); padding: 1.5rem }
svg { width: 2rem; fill: none; stroke: var(--accent); stroke-width: 1.75; stroke-linejoin: round }
h1 { margin: .75rem 0 .25rem; font-size: 1.25rem; font-weight: 600; letter-spacing: -.01em }
p { margin: 0 0 1rem }
p, small, summary, [readonly] { color: var(--muted) }
a { color: var(--accent) }
[role=alert] { color: light-dark(#b8231f, #ff8f86) }
form { display: grid; gap: .85rem; margin: 1.25rem 0 1rem }
form.row { grid-template-columns: 1fr auto; gap: .5rem }
form p { margin: 0 }
form small { margin-top: -.6rem }
label { display: grid; gap: .25rem; font-weight: 500 }
details { border-top: 1px solid var(--line); padding-top: .85rem }
summary { margin-bottom: .5rem; cursor: pointer }
input, button { font: inherit; padding: .45rem .75rem; border-radius: .4rem; outline-color: var(--accent) }
input { min-width: 0; border: 1px solid var(--line); background: none; color: inherit; font-weight: 400 }
button { border: 0; font-weight: 500; cursor: pointer; background: var(--accent); color: light-dark(#fff, #06201f) }`
