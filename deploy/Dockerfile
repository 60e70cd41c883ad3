# Build from the repository's root: docker build -f deploy/Dockerfile .
FROM python:3.12-slim-bookworm AS build
COPY . /src
RUN python -m venv /opt/rummy \
    && /opt/rummy/bin/pip install --no-cache-dir --constraint /src/constraints.txt /src

FROM python:3.12-slim-bookworm
COPY --from=build /opt/rummy /opt/rummy
ENV PATH=/opt/rummy/bin:$PATH
USER 10001:10001
EXPOSE 8000
ENTRYPOINT ["rummy"]
CMD ["api", "--host", "0.0.0.0", "--port", "8000"]
