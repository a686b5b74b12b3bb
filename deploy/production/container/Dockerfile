# From the root of a checkout:
#   docker build --file deploy/production/container/Dockerfile --tag berth .

FROM node:24-slim AS base
WORKDIR /opt/berth

# The files that the npm package holds.
FROM base AS package
COPY . /src
RUN cd /src && npm pack && tar -xzf berth-*.tgz -C /opt/berth --strip-components=1

# What they need at run time, in the lockfile's versions.
FROM base AS dependencies
COPY package.json pnpm-lock.yaml pnpm-workspace.yaml ./
RUN npx --yes "$(node -p "require('./package.json').packageManager")" \
    install --prod --frozen-lockfile --ignore-scripts

FROM base
COPY --from=dependencies /opt/berth/node_modules node_modules
COPY --from=package /opt/berth ./
RUN ln -s /opt/berth/scripts/bin.js /usr/local/bin/berth \
    && install -d -o node -g node -m 700 /var/lib/berth
ENV NODE_ENV=production BERTH_DATA_DIR=/var/lib/berth BERTH_HOST=0.0.0.0 BERTH_PORT=3000
# The user "node", by number, so that an orchestrator can tell that it is not root.
USER 1000:1000
VOLUME /var/lib/berth
EXPOSE 3000
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
    CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.BERTH_PORT}/readyz`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
# No shell in between, so SIGTERM reaches Berth.
ENTRYPOINT ["berth"]
CMD ["serve"]
