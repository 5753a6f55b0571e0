FROM python:3.13-slim AS build
WORKDIR /source
COPY requirements/run.txt requirements/
RUN python -m venv /app && /app/bin/pip install --no-deps --require-hashes -r requirements/run.txt
COPY . .
RUN /app/bin/pip install --no-deps .

FROM python:3.13-slim
RUN useradd --uid 10001 sleep && install --directory --owner sleep --mode 700 /data
COPY --from=build /app /app
ENV PATH=/app/bin:$PATH SLEEP_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=5s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["sleep-game", "serve", "--host", "0.0.0.0"]
