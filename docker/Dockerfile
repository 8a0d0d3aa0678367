FROM python:3.14-slim

COPY pyproject.toml README.md LICENSE /source/
COPY lexgraph /source/lexgraph
RUN pip install --no-cache-dir /source && rm -r /source && useradd --create-home lexgraph

USER lexgraph
WORKDIR /work
ENTRYPOINT ["lexgraph"]
CMD ["--help"]
