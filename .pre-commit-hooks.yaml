- id: html-nesting-check
  name: html-nesting-ls check
  description: Report unclosed, stray and misplaced tags.
  entry: html-nesting-ls check --force-exclude --ignore-unknown
  language: python
  require_serial: true

- id: html-nesting-fix
  name: html-nesting-ls fix
  description: Repair the tags whose fix is certain, and report the others.
  entry: html-nesting-ls fix --force-exclude --ignore-unknown
  language: python
  require_serial: true
