# Added to docker-compose.yml, this opens the site to the network, with HTTPS. See docs/hosting.md.
services:
  proxy:
    ports: !override
      - ${SLEEP_PORT:-8000}:8000
      - ${SLEEP_HTTP_PORT:-80}:8080 # Only redirects to HTTPS.
    volumes:
      - ./deploy/listen-https.conf:/etc/sleep/listen.conf:ro
      - ./deploy/certificates:/etc/sleep/certificates:ro
    configs:
      - { source: public-url, target: /etc/sleep/public-url.conf }

configs:
  public-url:
    content: |
      set $$public_url "${SLEEP_PUBLIC_URL:?put the site's https:// address in .env}";
