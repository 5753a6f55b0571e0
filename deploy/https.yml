# Added to docker-compose.yml, this makes the proxy speak HTTPS. See docs/hosting.md.
services:
  proxy:
    volumes:
      - ./deploy/listen-https.conf:/etc/sleep/listen.conf:ro
      - ./deploy/certificates:/etc/sleep/certificates:ro
