# Two nodes behind one address. Coolify fills in the SERVICE_ variables; elsewhere, put them in .env.
# See docs/hosting/deploy.md.

x-node: &node
  build: .
  restart: unless-stopped
  command:
    - sh
    - -c
    - VIBEBOX_GITEA_TOKEN=$$(cat /gitea/vibebox-token) exec vibebox serve
  # A node drains for 20 seconds at most.
  stop_grace_period: 30s
  pids_limit: 8192
  cap_drop:
    - ALL
  security_opt:
    - no-new-privileges=true
    # Docker's own filter refuses the namespaces and mounts that bubblewrap needs.
    - seccomp=deploy/seccomp.json
    # Docker's own profile refuses every mount.
    - apparmor=${VIBEBOX_APPARMOR:-unconfined}
    # The kernel gives a sandbox no /proc of its own while parts of the container's are covered.
    - systempaths=unconfined
  depends_on:
    postgres:
      condition: service_healthy
    seaweedfs:
      condition: service_healthy
    gitea:
      condition: service_healthy

x-node-environment: &node-environment
  VIBEBOX_URL: ${SERVICE_URL_VIBEBOX}
  VIBEBOX_TRUSTED_PROXIES: private
  VIBEBOX_SECRET: ${SERVICE_PASSWORD_64_SECRET}
  VIBEBOX_DATABASE_URL: postgres://vibebox:${SERVICE_PASSWORD_POSTGRES}@postgres:5432/vibebox
  VIBEBOX_S3_ENDPOINT: http://seaweedfs:8333
  VIBEBOX_S3_BUCKET: vibebox
  VIBEBOX_S3_ACCESS_KEY_ID: vibebox
  VIBEBOX_S3_SECRET_ACCESS_KEY: ${SERVICE_PASSWORD_STORAGE}
  VIBEBOX_GITEA_URL: http://gitea:3000
  VIBEBOX_METRICS_TOKEN: ${SERVICE_PASSWORD_METRICS}
  VIBEBOX_ALLOW_HOSTS: ${VIBEBOX_ALLOW_HOSTS:-}
  VIBEBOX_STRIPE_KEY: ${VIBEBOX_STRIPE_KEY:-}
  VIBEBOX_STRIPE_METERS: ${VIBEBOX_STRIPE_METERS:-}

services:
  # The one public service. It sends requests only to nodes that are ready.
  vibebox:
    image: caddy:2
    restart: unless-stopped
    environment:
      - SERVICE_URL_VIBEBOX
    ports:
      - 127.0.0.1:7733:80
    command:
      - sh
      - -c
      - |
        cat > /tmp/Caddyfile <<END
        {
          admin off
          grace_period 5s
        }
        :80 {
          reverse_proxy node-a:7733 node-b:7733 {
            trusted_proxies private_ranges
            lb_try_duration 10s
            health_uri /readyz
            health_interval 2s
            health_timeout 8s
          }
        }
        END
        exec caddy run --config /tmp/Caddyfile --adapter caddyfile
    healthcheck:
      test: wget -q -O /dev/null http://127.0.0.1/readyz
      interval: 10s
      start_period: 60s

  node-a:
    <<: *node
    environment:
      <<: *node-environment
      VIBEBOX_NODE: a
      VIBEBOX_NODE_URL: http://node-a:7733
    volumes:
      - node-a:/data
      - gitea-settings:/gitea:ro

  node-b:
    <<: *node
    environment:
      <<: *node-environment
      VIBEBOX_NODE: b
      VIBEBOX_NODE_URL: http://node-b:7733
    volumes:
      - node-b:/data
      - gitea-settings:/gitea:ro

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: vibebox
      POSTGRES_PASSWORD: ${SERVICE_PASSWORD_POSTGRES}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # While it sets itself up, it answers on its socket alone.
      test: pg_isready --host 127.0.0.1 --username vibebox
      interval: 5s
      start_period: 60s

  seaweedfs:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    # Only S3 asks for a key, so the rest stays on loopback.
    command: >-
      server -s3 -ip=127.0.0.1 -ip.bind=127.0.0.1 -s3.ip.bind=0.0.0.0 -s3.port.iceberg=0
      -master.peers=none -master.telemetry=false -master.volumePreallocate=false
    environment:
      AWS_ACCESS_KEY_ID: vibebox
      AWS_SECRET_ACCESS_KEY: ${SERVICE_PASSWORD_STORAGE}
    volumes:
      - seaweedfs:/data
    healthcheck:
      # The first checks also make the bucket.
      test: >-
        wget -q -O /dev/null http://127.0.0.1:8333/healthz
        && { wget -q -O /dev/null http://127.0.0.1:8888/buckets/vibebox/
        || { echo s3.bucket.create -name vibebox | weed shell -master=127.0.0.1:9333; false; }; }
      interval: 5s
      start_period: 120s

  gitea:
    image: gitea/gitea:1.25-rootless
    restart: unless-stopped
    # Only Gitea can make a token, so its first start leaves one for the nodes.
    command:
      - sh
      - -ec
      - |
        token=/etc/gitea/vibebox-token
        if [ ! -s $$token ]; then
          gitea migrate
          gitea admin user list | grep -qw vibebox ||
            gitea admin user create --username vibebox --email vibebox@example.com \
              --random-password --must-change-password=false > /dev/null
          gitea admin user generate-access-token --username vibebox --token-name "nodes-$$(date +%s)" \
            --scopes write:repository,write:issue,write:user --raw > $$token.new
          mv $$token.new $$token
        fi
        exec gitea web
    environment:
      GITEA__security__INSTALL_LOCK: 'true'
      GITEA__server__ROOT_URL: http://gitea:3000/
      GITEA__server__DISABLE_SSH: 'true'
      GITEA__service__DISABLE_REGISTRATION: 'true'
      GITEA__service__REQUIRE_SIGNIN_VIEW: 'true'
      GITEA__actions__ENABLED: 'false'
      GITEA__cron_0X2E_update_checker__ENABLED: 'false'
      GITEA__webhook__ALLOWED_HOST_LIST: external,private
    volumes:
      - gitea:/var/lib/gitea
      - gitea-settings:/etc/gitea
    healthcheck:
      test: curl --silent --fail http://127.0.0.1:3000/api/healthz
      interval: 5s
      start_period: 120s

volumes:
  node-a:
  node-b:
  postgres:
  seaweedfs:
  gitea:
  gitea-settings:
