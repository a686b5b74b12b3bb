name: Release ipam

on:
  push:
    branches: [main]
    paths: [remotes/ipam/**, shared/**, pnpm-lock.yaml]
  workflow_dispatch:

jobs:
  release:
    uses: ./.github/workflows/release-remote.yml
    with:
      folder: remotes/ipam
    secrets: inherit
