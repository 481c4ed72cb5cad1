# From the repository's root: docker build -f deploy/Dockerfile -t kodranni .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/kodranni \
    && /opt/kodranni/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source[ai]"

FROM python:3.11-slim
# git is for publishing the archive to a branch.
RUN apt-get update \
    && apt-get install -y --no-install-recommends git openssh-client \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home --home-dir /data kodranni
COPY --from=build /opt/kodranni /opt/kodranni
ENV PATH=/opt/kodranni/bin:$PATH KODRANNI_HOME=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8742
HEALTHCHECK CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8742/readyz')"]
ENTRYPOINT ["kodranni"]
CMD ["serve", "--host", "0.0.0.0"]
