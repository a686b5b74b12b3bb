name: Release servers

on:
  push:
    branches: [main]
    paths: [remotes/servers/**, shared/**, pnpm-lock.yaml]
  workflow_dispatch:

jobs:
  release:
    uses: ./.github/workflows/release-remote.yml
    with:
      folder: remotes/servers
    secrets: inherit
