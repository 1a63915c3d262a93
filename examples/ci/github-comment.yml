# Copy to .github/workflows/. Keeps one comment on each pull request, with its latest triage.
#
# This has a token that can write, even for a fork. So it checks nothing out, asks GitHub which pull
# request was tested, and uses the artifact only as the comment's text.
name: Triage comment
on:
  workflow_run:
    workflows: [Pull request]
    types: [completed]
permissions:
  actions: read
  pull-requests: write
defaults:
  run:
    shell: bash

jobs:
  comment:
    if: github.event.workflow_run.event == 'pull_request'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: triage # unlike a name, it may match nothing
          merge-multiple: true
          path: untrusted
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - name: Comment
        env:
          GH_TOKEN: ${{ github.token }}
          OWNER: ${{ github.event.workflow_run.head_repository.owner.login }}
          BRANCH: ${{ github.event.workflow_run.head_branch }}
          SHA: ${{ github.event.workflow_run.head_sha }}
          RUN: ${{ github.event.workflow_run.html_url }}
          MARK: <!-- litboard triage -->
        run: |
          [ -s untrusted/triage.md ] || exit 0
          printf '%s\nReported by [the run](%s) of %s:\n\n' "$MARK" "$RUN" "$SHA" >comment.md
          head -c 65000 untrusted/triage.md >>comment.md
          api=repos/$GITHUB_REPOSITORY
          # The event names no pull request for a fork. One that has moved on gets no comment.
          number=$(gh api -X GET "$api/pulls" -f head="$OWNER:$BRANCH" \
            --jq 'map(select(.head.sha == env.SHA))[0].number // empty')
          [ -n "$number" ] || exit 0
          id=$(gh api --paginate "$api/issues/$number/comments" --jq '.[] |
            select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARK))).id')
          if [ -n "$id" ]; then
            gh api --silent -X PATCH "$api/issues/comments/${id%%$'\n'*}" -F body=@comment.md
          else
            gh api --silent -X POST "$api/issues/$number/comments" -F body=@comment.md
          fi
