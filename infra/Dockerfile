FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY pyproject.toml requirements.lock README.md ./
COPY streamer streamer
COPY agents agents
COPY models models
# The lock gives the versions. The CPU build of torch needs none of its CUDA packages.
RUN uv venv /opt/streamer \
    && uv pip install --no-cache --compile-bytecode --python /opt/streamer --torch-backend cpu \
        --constraints requirements.lock .

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home streamer && install -d -o streamer /var/lib/streamer
COPY --from=build /opt/streamer /opt/streamer
ENV PATH=/opt/streamer/bin:$PATH STREAMER_STATE=/var/lib/streamer STREAMER_HTTP_PORT=6066
USER 10001
VOLUME /var/lib/streamer
ENTRYPOINT ["streamer"]
CMD ["worker"]
