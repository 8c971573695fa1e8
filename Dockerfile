FROM rust:1.95-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --no-create-home --uid 10001 gomoku \
    && install --directory --owner gomoku /data
COPY --from=build /source/target/release/gomoku /usr/local/bin/
USER 10001
WORKDIR /data
VOLUME /data
ENV GOMOKU_BIND=0.0.0.0:8080 DATABASE_URL=sqlite:///data/gomoku.db
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s CMD ["curl", "--fail", "--silent", "http://127.0.0.1:8080/ready"]
ENTRYPOINT ["gomoku"]
