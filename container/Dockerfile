# Grade on a Mac or on Windows. docs/machines.md has the two commands.
FROM debian:bookworm-slim
WORKDIR /opt/netcourse
COPY course.py pyproject.toml requirements.txt README.md LICENSE.md ./
COPY container container
COPY data data
COPY helpers helpers
COPY netcourse netcourse
RUN bash container/install.sh

# Your course folder is mounted inside one that only root can enter, whatever its own permissions.
RUN install -d -m 700 /private
WORKDIR /private/course
ENTRYPOINT ["bash", "/opt/netcourse/container/python.sh", "-m", "netcourse"]
