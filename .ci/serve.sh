# shellcheck shell=bash
# Sourced. `serve BINARY FLAGS...` starts the service in a new empty folder, goes there and sets
# $address. The service stops, and the folder goes, when the shell exits.
serve() {
    local binary
    binary=$(realpath "$1")
    folder=$(mktemp -d)
    cd "$folder" || return
    touch started
    "$binary" --bind 127.0.0.1:0 "${@:2}" >started 2>log &
    service=$!
    trap 'kill $service && wait $service; rm -rf "$folder"' EXIT
    for _ in {1..100}; do
        address=$(sed -n 's|^Serving *http://||p' started)
        [[ -z $address ]] || return 0
        sleep 0.1
    done
    cat log >&2
    return 1
}
