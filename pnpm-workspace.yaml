packages:
  - host
  - remotes/*
  - shared/*
  - api
  - api/src/web/openapi/testing/integrator
  - deploy
  - deploy/template
  - e2e

# pg-boss declares Node 22 but runs on 20.20, which CI tests.
engineStrict: false

allowBuilds:
  esbuild: false
  ssh2: false

# ssh2 works without its native add-ons.
overrides:
  ssh2>cpu-features: "-"
  ssh2>nan: "-"

catalog:
  "@ark-ui/react": 5.40.0
  "@module-federation/enhanced": 2.9.7
  "@rspack/cli": 2.3.7
  "@rspack/core": 2.3.7
  "@rspack/dev-server": 2.2.3
  "@tanstack/react-query": 5.108.9
  "@types/react": 19.3.4
  "@types/react-dom": 19.3.0
  goober: 2.2.0
  i18next: 26.7.2
  ip-address: 10.7.8
  lucide: 1.91.0
  react: 19.3.1
  react-dom: 19.3.1
  react-hook-form: 7.94.0
  react-i18next: 17.1.13
  react-router: 7.18.8
  valibot: 1.6.0
  zustand: 5.1.0
