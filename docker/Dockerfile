FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN node scripts/run.js package \
 && npm ci --omit=dev --workspaces=false --ignore-scripts --no-audit --no-fund

FROM node:24-bookworm-slim
RUN apt-get update -qq \
 && apt-get install -qqy --no-install-recommends \
      ca-certificates tini mariadb-client-core orthanc orthanc-dicomweb orthanc-mysql \
      chromium chromium-sandbox fonts-noto-core fonts-wqy-microhei fonts-urw-base35 \
      poppler-utils ffmpeg libjxl-tools dcmtk \
 && rm -rf /var/lib/apt/lists/* \
 && install -d -o node -g node -m 700 /data /backups \
 && ln -s /opt/chordae/dist/scripts/run.js /usr/local/bin/chordae
COPY --from=build /source/node_modules /opt/chordae/node_modules
COPY --from=build /source/package.json /source/LICENSE /opt/chordae/
COPY --from=build /source/dist /opt/chordae/dist

# A container's default rules forbid the namespaces that Chromium's own sandbox is made of.
ENV HOST=0.0.0.0 DATA_DIR=/data HOME=/tmp NODE_COMPILE_CACHE=/tmp/compiled CHROMIUM_NO_SANDBOX=1
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 8080 2575 4242 8042
HEALTHCHECK --interval=15s --timeout=10s --start-period=5m \
  CMD ["node", "-e", "fetch('http://127.0.0.1:8080/api/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["tini", "--", "chordae"]
CMD ["start"]
