# From the repository's root: docker build -f deploy/Dockerfile -t transferrelay .

FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY bindings bindings
COPY cmd cmd
COPY internal internal
COPY relay relay
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -w" -o /out/transferrelay ./cmd/transferrelay && mkdir /out/data

# This image has CA certificates and a user that is not root, and no shell.
FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /out/transferrelay /usr/local/bin/transferrelay
COPY --from=build --chown=nonroot:nonroot /out/data /data
# The default journal is /data/transferrelay/journal.db. Give /data a named volume, so that it outlives the container.
ENV XDG_DATA_HOME=/data
VOLUME /data
EXPOSE 8080 9464
ENTRYPOINT ["/usr/local/bin/transferrelay"]
CMD ["serve", "--config", "/etc/transferrelay/config.yaml", "--listen", ":8080", "--metrics-listen", ":9464"]
