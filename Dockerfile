FROM python:3.11-slim-bookworm

# pg_dump and psql, for `backup` and `restore`. Keep compose.yaml's server at the same version.
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql-client-15 \
    && rm -rf /var/lib/apt/lists/*

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt '/src[postgres]' \
    && useradd --system bloodrules \
    && install -d -o bloodrules -m 700 /data

USER bloodrules
ENV BLOODRULES_DATA=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["bloodrules"]
CMD ["serve", "--host", "0.0.0.0"]
