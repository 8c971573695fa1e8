# shellcheck shell=bash
# Sourced, as root. `start_postgres PORT POOLER_PORT` starts a throwaway PostgreSQL with PgBouncer
# before it, and exports the variables that the tests read. `stop_postgres` removes both.

start_postgres() {
    local bin as_postgres
    bin=$(find /usr/lib/postgresql -maxdepth 2 -name bin | sort -V | tail -n 1)
    cluster=$(mktemp -d)
    chown postgres "$cluster"
    as_postgres="runuser -u postgres -- env -C $cluster"
    $as_postgres "$bin/initdb" --auth=trust --encoding=UTF8 --locale=C.UTF-8 "$cluster" >/dev/null

    certificate root
    certificate other-root
    certificate server -CA "$cluster/root.crt" -CAkey "$cluster/root.key" \
        -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1
    printf '%s\n' "port = $1" "max_connections = 400" "unix_socket_directories = '$cluster'" \
        "ssl = on" "fsync = off" >>"$cluster/postgresql.conf"

    # Only what says where it is and who may connect. The rest are its defaults.
    echo '"postgres" ""' >"$cluster/users"
    printf '%s\n' "[databases]" "* = host=127.0.0.1 port=$1" "[pgbouncer]" \
        "listen_addr = 127.0.0.1" "listen_port = $2" "unix_socket_dir = $cluster" \
        "auth_type = trust" "auth_file = users" "logfile = pgbouncer.log" "pidfile = pgbouncer.pid" \
        >"$cluster/pgbouncer.ini"
    chown --recursive postgres "$cluster"

    export GOMOKU_TEST_POSTGRES="postgres://postgres@127.0.0.1:$1/postgres?sslmode=disable"
    export GOMOKU_TEST_PG_CTL="$as_postgres $bin/pg_ctl --silent --pgdata=$cluster --log=$cluster/log"
    export GOMOKU_TEST_PGBOUNCER_PORT=$2
    export GOMOKU_TEST_CERTIFICATES=$cluster
    $GOMOKU_TEST_PG_CTL start
    $as_postgres /usr/sbin/pgbouncer --daemon --quiet pgbouncer.ini
}

stop_postgres() {
    kill "$(cat "$cluster/pgbouncer.pid")"
    $GOMOKU_TEST_PG_CTL stop --mode=immediate
    # Some disks take minutes to free the tests' hundreds of databases.
    rm -rf "$cluster" &>/dev/null &
}

# `certificate NAME FLAGS...` writes NAME.crt and NAME.key. Without `-CA`, it is a root.
certificate() {
    openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -noenc -days 2 \
        -subj "/CN=$1" -keyout "$cluster/$1.key" -out "$cluster/$1.crt" "${@:2}" 2>/dev/null
}
