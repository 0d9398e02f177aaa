FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/src/target \
    cargo build --release --locked \
    && install -s target/release/minerva /usr/local/bin/minerva

FROM debian:bookworm-slim
# The certificates are for sources and the model download, and curl is for the health check.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --no-create-home --home-dir /data minerva \
    && install -d -o minerva -g minerva /data
COPY --from=build /usr/local/bin/minerva /usr/local/bin/minerva
USER 10001:10001
WORKDIR /data
ENV MINERVA_DATA_DIR=/data MINERVA_LISTEN=0.0.0.0:8080
VOLUME /data
EXPOSE 8080
HEALTHCHECK CMD ["curl", "--fail", "--silent", "--noproxy", "*", "http://127.0.0.1:8080/healthz"]
ENTRYPOINT ["minerva"]
CMD ["serve"]
