name: PAN check
description: Runs `pan check` on a pull request and annotates the lines that it refuses.

inputs:
  base:
    description: The change starts at the merge base with this revision.
    default: ${{ github.event.pull_request.base.sha }}
  accept-label:
    description: When a maintainer adds this label, the run that it starts accepts the change's edits to tests.
    default: pan:accept
  working-directory:
    description: A folder of the repository to check.
    default: .
  token:
    description: Used only to look up the permission of whoever added the label.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    # Only the run that the label starts is accepted, so commits pushed afterwards are judged afresh.
    - id: labeller
      if: github.event.action == 'labeled' && github.event.label.name == inputs.accept-label && github.event.sender.type == 'User'
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        SENDER: ${{ github.event.sender.login }}
      run: |
        permission=$(gh api "repos/$GITHUB_REPOSITORY/collaborators/$SENDER/permission" --jq .permission)
        echo "permission=$permission" >>"$GITHUB_OUTPUT"

    - shell: bash
      run: node "$GITHUB_ACTION_PATH/scripts/build.mjs"

    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PAN_BASE: ${{ inputs.base }}
        PAN_LABELLER_PERMISSION: ${{ steps.labeller.outputs.permission }}
      run: node "$GITHUB_ACTION_PATH/scripts/action.mjs"
