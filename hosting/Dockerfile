# From the root of a clone: docker build --file hosting/Dockerfile --tag pesten .
FROM python:3.11-slim AS build
RUN apt-get update && apt-get install --yes gcc libc6-dev
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY scripts scripts
COPY src src
RUN python3 -m venv /opt/pesten && PESTEN_BUILD=compiled /opt/pesten/bin/pip install '.[postgres]'

FROM python:3.11-slim
COPY --from=build /opt/pesten /opt/pesten
RUN useradd --system pesten && install --directory --owner pesten /data
USER pesten
ENV PESTEN_HOST=0.0.0.0 PESTEN_DATA=/data PESTEN_LOG_FORMAT=json
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["/opt/pesten/bin/pesten"]
CMD ["serve"]
