name: chordae

# Docker's usual log grows until the disk is full. This one is rotated.
x-logging: &logging { driver: local }

x-chordae: &chordae
  build: { context: .., dockerfile: docker/Dockerfile }
  restart: unless-stopped
  logging: *logging
  read_only: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  stop_grace_period: 1m
  env_file: .env

x-shared-settings: &shared-settings
  DATABASE_URL: mysql://chordae:${DATABASE_PASSWORD:?Set it in docker/.env}@database/chordae
  ORTHANC_PASSWORD: ${ORTHANC_PASSWORD:?Set it in docker/.env}

services:
  proxy:
    image: caddy:2-alpine
    restart: unless-stopped
    logging: *logging
    environment:
      CHORDAE_HOST: ${CHORDAE_HOST:?Set it in docker/.env}
    ports: ['80:80', '443:443']
    volumes: ['./Caddyfile:/etc/caddy/Caddyfile:ro', 'certificates:/data']
    networks: [front]
    healthcheck:
      test: [CMD, wget, -q, --spider, 'http://127.0.0.1:2020']

  chordae:
    <<: *chordae
    environment:
      <<: *shared-settings
      ORTHANC_URL: http://orthanc:8042
      PUBLIC_URL: https://${CHORDAE_HOST}
      TRUST_PROXY: '1'
    ports: ['2575:2575']
    # Not a tmpfs: video and large PDFs pass through /tmp.
    volumes: ['data:/data', 'backups:/backups', /tmp]
    shm_size: 256m
    networks: [front, back]
    depends_on:
      database: { condition: service_healthy }
      # Not its health, which waits for this service to make the tables.
      orthanc: { condition: service_started }

  orthanc:
    <<: *chordae
    environment:
      <<: *shared-settings
      ROLE: orthanc
    ports: ['4242:4242']
    volumes: ['images:/data', /tmp]
    networks: [back]
    depends_on:
      database: { condition: service_healthy }

  database:
    image: mariadb:10.11
    restart: unless-stopped
    logging: *logging
    command: [--max-allowed-packet=128M, --innodb-buffer-pool-size=512M]
    environment:
      MARIADB_RANDOM_ROOT_PASSWORD: '1'
      MARIADB_DATABASE: chordae
      MARIADB_USER: chordae
      MARIADB_PASSWORD: ${DATABASE_PASSWORD}
    volumes: ['database:/var/lib/mysql']
    networks: [back]
    stop_grace_period: 1m
    healthcheck:
      test: [CMD, healthcheck.sh, --connect, --innodb_initialized]
      interval: 5s
      start_period: 2m

networks:
  front:
  back:

volumes:
  backups:
  certificates:
  data:
  database:
  images:
