# Added to docker-compose.yml, this lets the proxy see IPv6 players' addresses. See docs/hosting.md.
# Docker relays IPv6 to a container that lacks it, and all those players then have the relay's.
services:
  proxy:
    networks: [default, players]
    volumes:
      - ./deploy/ipv6:/etc/sleep/ipv6:ro

networks:
  players:
    enable_ipv6: true
