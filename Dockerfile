FROM node:22-bookworm-slim AS frontend
WORKDIR /source/frontend
COPY frontend/package.json frontend/package-lock.json frontend/.npmrc ./
RUN npm ci --no-audit --no-fund
COPY frontend/ ./
RUN npm run build

FROM python:3.11-slim-bookworm AS packages
RUN python -m venv /opt/tidewheel
WORKDIR /source
COPY requirements.txt ./
RUN /opt/tidewheel/bin/pip install --no-cache-dir -r requirements.txt
COPY . ./
COPY --from=frontend /source/tidewheel/app tidewheel/app
# Without the frontend's sources, the build takes the app as it is and needs no Node.js.
RUN rm -r frontend && /opt/tidewheel/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim-bookworm
# curl serves the web server's health check, and shell nodes tend to want it. Node code runs as
# tidewheel-task, which can use /files and cannot enter /data.
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl git openssh-client util-linux \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 --shell /bin/bash tidewheel \
    && useradd --create-home --uid 1001 --shell /bin/bash tidewheel-task \
    && chmod 700 /home/tidewheel /home/tidewheel-task \
    && install -d -o tidewheel -g tidewheel -m 700 /data \
    && install -d -o tidewheel -g tidewheel-task -m 2770 /files
COPY --from=packages /opt/tidewheel /opt/tidewheel
ENV PATH=/opt/tidewheel/bin:$PATH PYTHONUNBUFFERED=1 TIDEWHEEL_DATA_DIR=/data
USER tidewheel
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["tidewheel", "serve", "--host", "0.0.0.0"]
