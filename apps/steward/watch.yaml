# Only a person changes a status. docs/steward.md lists the predicates.
- id: claude
  status: watch
  why: Raise the pin for Claude Code, and run the host tests.
  when: { is: past-pin, host: claude }
  notes: https://raw.githubusercontent.com/anthropics/claude-code/HEAD/CHANGELOG.md
- id: codex
  status: watch
  why: Raise the pin for Codex, and run the host tests.
  when: { is: past-pin, host: codex }
- id: gemini
  status: watch
  why: Raise the pin for Gemini CLI, and run the host tests.
  when: { is: past-pin, host: gemini }
- id: opencode
  status: watch
  why: Raise the pin for OpenCode, and run the host tests.
  when: { is: past-pin, host: opencode }
- id: copilot
  status: watch
  why: Raise the pin for Copilot CLI, and run the host tests.
  when: { is: past-pin, host: copilot }
  notes: https://raw.githubusercontent.com/github/copilot-cli/HEAD/changelog.md
