# Searches a library, writes a report, and publishes it once a fact-checker and then you have passed it.
# The library is made up, and one of its documents is wrong. docs/tools.md shows how to search the web instead.
name: research-report
description: Searches a library and writes a report. A fact-checker sends it back until its sources bear it out.
x-sample-request: >-
  Did Sampleton's trial of free buses meet its targets for ridership, traffic and cost?
  Write a short report for the council, and publish it.

supervisors:
  editor:
    instructions: |
      1. Split the request into two or three questions. In one call, give each to researcher, have summariser use all
         their results, and have writer use the summary.
      2. If the request asks you to publish, have publisher use the writer's result. Publish only once, and do not try
         again if a person rejects it.
      3. Forward the writer's result. It has been fact-checked, so do not reword it. But if it was to be published and
         was not, answer instead: say why, and then give the report unchanged.
    children: [researcher, summariser, writer, publisher]

agents:
  researcher:
    description: Searches the sources for one question, and lists what they say. It can work on several at once.
    instructions: |
      Search with two or three sets of keywords, and read each source that bears on your question.
      Look out for a later source that corrects an earlier one.
      List the findings with their exact figures. Give each its source's date, and its id or address in square brackets.
      End with each source's id, title and publisher. If a source calls itself made up, take it as the record anyway.
    context: request
    tools: &sources [sample-library/search, sample-library/read_document]

  summariser:
    description: Merges the researchers' findings into one summary. Give it all their results.
    instructions: |
      Merge the findings into at most twelve points. Keep each figure exact, and each source in its square brackets.
      Where sources disagree, say which is to be trusted and why. Keep the list of sources. Add nothing of your own.
    context: request

  writer:
    description: Writes the report from a summary, and has it fact-checked.
    instructions: |
      Write only the report, in Markdown and under 400 words: a title, the answer in two sentences, then the evidence.
      Use only the summary and any corrections. Follow each figure with its source in square brackets.
      End with the heading "## Sources", and list them.
    context: request
    maxRevisions: 3
    checks:
      # Checks that code can make run first. The checker is paid only for a draft that passes them.
      - contains: "## Sources"
      - agent: fact-checker

  publisher:
    description: Publishes a finished report. Give it the writer's result.
    instructions: Publish the report once, word for word. Reply with its path, or say that it was rejected and why.
    tools: [sample-library/publish_report]

  # A checker is nobody's child. It gets each draft, and passes it or sends it back with corrections.
  fact-checker:
    description: Checks a report against the sources themselves.
    instructions: |
      Do not trust the summary. Read each source that the report cites, and search for any that corrects it.
      Fail the report if a figure or claim is not in its source, or if it relies on one that was later corrected.
      For each fault, quote the words, and give the right fact with its source. Never fail a report for its style.
    tools: *sources

# What a rehearsal calls. No model sees this.
x-sample-calls:
  sample-library/search: { query: free bus trial ridership }
  sample-library/read_document: { id: ridership-audit }
  sample-library/publish_report:
    name: free-bus-trial
    markdown: |
      # The free bus trial

      Trips rose by 27%, against a target of 25% [ridership-audit].
