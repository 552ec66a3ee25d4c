import { autocompletion, type CompletionContext, type CompletionResult } from '@codemirror/autocomplete'
import { type Diagnostic, setDiagnostics } from '@codemirror/lint'
import { Annotation, EditorState, type Text } from '@codemirror/state'
import { EditorView, type ViewUpdate } from '@codemirror/view'
import type { Problem } from '@/server/core/tree/problem'
import { type Editor, isOnlyEmpty, namesOf, selectedNode } from '../editor'
import { type Splice, shownText, spliceBetween, spliceFile } from './shown-text'
import { type Names, suggest } from './suggest'
import { YAML_SETUP } from './yaml-setup'

const fromDocument = Annotation.define<true>()

/** Shows the document's text in `parent`, and keeps the two in step. Returns the way to stop. */
export function mountYamlView(
  parent: HTMLElement,
  editor: Editor,
  names: () => Omit<Names, 'nodes'>,
  isLocked: boolean,
): () => void {
  const { document } = editor
  document.settle()
  /** The file with every keystroke so far, which the document takes in at the next pause. */
  let file = document.state.text

  function onUpdate({ transactions }: ViewUpdate) {
    for (const transaction of transactions) {
      if (!transaction.docChanged || transaction.annotation(fromDocument)) continue
      const splices: Splice[] = []
      transaction.changes.iterChanges((from, to, _from, _to, text) =>
        splices.push({ from, to, insert: text.toString() }),
      )
      file = spliceFile(file, splices)
      document.type('yaml', () => file)
    }
  }

  function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
    const nodes = namesOf(document.state.outline.nodes)
    const { typed, options } = suggest(state.sliceDoc(0, pos), { ...names(), nodes })
    // Before a word is begun and once it is whole, Enter must still make a new line.
    const isUnderWay = typed !== '' && !options.some(({ label }) => label === typed)
    return explicit || isUnderWay ? { from: pos - typed.length, options } : null
  }

  const view = new EditorView({
    parent,
    doc: shownText(file),
    extensions: [
      YAML_SETUP,
      EditorState.readOnly.of(isLocked),
      autocompletion({ icons: false, override: [complete] }),
      EditorView.updateListener.of(onUpdate),
      EditorView.domEventObservers({ focus: () => document.forgetTyped(), blur: () => document.settle() }),
    ],
  })

  function showText(text: string) {
    file = text
    const changes = spliceBetween(view.state.doc.toString(), shownText(text))
    const selection = { anchor: changes.from + changes.insert.length }
    view.dispatch({ changes, selection, scrollIntoView: true, annotations: fromDocument.of(true) })
  }

  function showProblems(problems: readonly Problem[]) {
    const diagnostics = isOnlyEmpty(document.state) ? [] : problems.map((problem) => diagnose(view.state.doc, problem))
    view.dispatch(setDiagnostics(view.state, diagnostics))
  }

  function moveTo(place: { line: number; column?: number } | undefined) {
    if (!place) return
    const anchor = offsetOf(view.state.doc, place)
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'start', yMargin: 48 }) })
  }

  function obey() {
    const { goTo } = editor.view.getState()
    if (!goTo) return
    editor.view.setState({ goTo: undefined })
    moveTo(goTo)
    view.focus()
  }

  const stopFollowing = document.store.subscribe((state, before) => {
    if (state.text !== before.text && state.text !== file) showText(state.text)
    else if (state.selected !== before.selected) moveTo(selectedNode(state))
    if (state.problems !== before.problems) showProblems(state.problems)
  })
  const stopObeying = editor.view.subscribe(obey)
  showProblems(document.state.problems)
  moveTo(selectedNode(document.state))
  obey()

  return () => {
    stopFollowing()
    stopObeying()
    view.destroy()
  }
}

function offsetOf(text: Text, { line, column = 1 }: { line: number; column?: number }): number {
  const { from, to } = text.line(Math.min(line, text.lines))
  return Math.min(from + column - 1, to)
}

/** A problem has only a start, so the rest of its line is marked. */
function diagnose(text: Text, problem: Problem): Diagnostic {
  const from = offsetOf(text, problem)
  return { from, to: text.lineAt(from).to, severity: problem.severity, message: problem.message }
}
