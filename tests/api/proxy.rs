//! Behind nginx: `deploy/nginx.conf` before two replicas, and the manual's path prefix.

use std::{
    fs::{self, File},
    net::{SocketAddr, TcpListener, TcpStream},
    ops::Deref,
    process::{Child, Command},
    time::Duration,
};

use tempfile::TempDir;

use crate::{harness::*, replicas::pair};

const CONFIG: &str = include_str!("../../deploy/nginx.conf");
const MANUAL: &str = include_str!("../../docs/apps.md");

/// A running nginx. It acts as a client of a page on another origin, and is killed when dropped.
struct Proxy {
    process: Child,
    folder: TempDir,
    client: Client,
}

impl Proxy {
    async fn before(replicas: &[Server; 2]) -> Self {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let [one, two] =
            replicas.each_ref().map(|replica| replica.base.trim_start_matches("http://"));

        // Only where things are differs from the file that is deployed.
        let mut config = CONFIG.to_owned();
        for (deployed, here) in
            [("replica-1:8080", one), ("replica-2:8080", two), ("listen 8081;", &listen(address))]
        {
            assert!(config.contains(deployed), "{deployed}");
            config = config.replace(deployed, here);
        }
        Self::start(&config, address, "").await
    }

    /// A new service under `/gomoku`, as the manual sets it up.
    async fn with_prefix() -> (Self, Server) {
        let reserved = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = reserved.local_addr().unwrap();
        let public_url = format!("http://{address}/gomoku");
        let server = Server::with_flags(&["--public-url", &public_url]).await;
        drop(reserved);

        let block = MANUAL.split("```").find_map(|block| block.strip_prefix("nginx")).unwrap();
        let locations = block.replace("http://127.0.0.1:8080", &server.base);
        let config = format!(
            "error_log stderr; events {{}} http {{ access_log off; server {{ {} {locations} }} }}",
            listen(address)
        );
        (Self::start(&config, address, "/gomoku").await, server)
    }

    async fn start(config: &str, address: SocketAddr, prefix: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("nginx.conf"), config).unwrap();
        let log =
            File::options().create(true).append(true).open(folder.path().join("log")).unwrap();
        let process = Command::new("nginx")
            .arg("-p")
            .arg(folder.path())
            .args(["-c", "nginx.conf", "-g", "daemon off; master_process off; pid nginx.pid;"])
            .stderr(log)
            .spawn()
            .expect("nginx is not on the PATH");
        let client =
            Client::new(&format!("http://{address}{prefix}")).header("origin", "http://page.test");
        let mut proxy = Self { process, folder, client };
        eventually("nginx listens", async || {
            assert!(proxy.process.try_wait().unwrap().is_none(), "{}", proxy.log());
            TcpStream::connect(address).is_ok()
        })
        .await;
        proxy
    }

    fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }
}

impl Deref for Proxy {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

/// The directives that give nginx its address, and keep its files in its own folder.
fn listen(address: SocketAddr) -> String {
    let own_files = ["client_body", "proxy", "fastcgi", "scgi", "uwsgi"]
        .map(|kind| format!("{kind}_temp_path {kind};"));
    format!("listen {address}; {}", own_files.concat())
}

/// Asserts a problem that a page on another origin may read.
#[track_caller]
fn assert_readable_problem(reply: &Reply, status: u16, code: &str) {
    reply.refused(status, code);
    let origins: Vec<_> = reply.headers.get_all("access-control-allow-origin").iter().collect();
    assert_eq!(origins, ["*"]);
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES and nginx"]
async fn a_game_and_its_events_cross_both_replicas() {
    let replicas = pair().await;
    let proxy = Proxy::before(&replicas).await;
    let game = proxy.create(between("Ana", "Ben")).await;
    let mut streams = [game.events().await, game.events().await];
    for point in BLACK_WINS.split(' ') {
        let moved = game.play(point).await;
        for events in &mut streams {
            events.reach(&moved).await;
        }
    }
    assert_eq!(counts(&proxy.record("Ana").await), [1, 1, 0, 0]);

    for replica in &replicas {
        assert!(replica.get("/metrics").await.text.contains("/games/{id}/moves"));
        assert!(replica.metric("gomoku_event_streams").await >= 1.0);
    }
    assert_readable_problem(&proxy.get("/metrics").await, 404, "route_not_found");
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES and nginx"]
async fn a_game_outlives_a_replica_and_its_id_stays_out_of_the_log() {
    let mut replicas = pair().await;
    let proxy = Proxy::before(&replicas).await;
    let game = proxy.create(between("Ana", "Ben")).await;
    let before = game.play("h8 a1 i8 a2").await;

    replicas[0].kill();
    assert_eq!(game.get().await, before);
    let mut events = game.events().await;
    events.reach(&game.play("j8 a3 k8 a4 l8").await).await;

    replicas[1].kill();
    let reply = proxy.get(&game.path("")).await;
    assert_readable_problem(&reply, 503, "busy");
    assert_eq!(reply.headers["retry-after"], "1");

    let request_id = reply.headers["x-request-id"].to_str().unwrap();
    eventually("the failure is logged", async || proxy.log().contains(request_id)).await;
    assert!(!proxy.log().contains(&game.id), "{}", proxy.log());
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES and nginx"]
async fn a_replica_that_is_back_serves_at_once_if_the_other_is_gone() {
    let mut replicas = pair().await;
    let proxy = Proxy::before(&replicas).await;
    let game = proxy.create(people()).await;
    replicas[0].kill();
    // One of these tries the dead replica, which nginx then leaves out.
    game.play("h8 a1").await;

    let address = replicas[0].base.replace("http://", "");
    replicas[0] = Server::on(&replicas[0].database, &["--bind", &address]);
    replicas[1].kill();
    let mut events = game.events().await;
    events.reach(&game.play("i8 a2").await).await;
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES and nginx"]
async fn a_body_over_either_limit_gets_a_problem() {
    let replicas = pair().await;
    let proxy = Proxy::before(&replicas).await;
    let game = proxy.create(people()).await;
    // The service refuses the first, and nginx the second.
    for bytes in [100_000, 10_000_000] {
        let reply = proxy.send("POST", &game.path("/moves"), vec![b' '; bytes]).await;
        assert_readable_problem(&reply, 413, "too_large");
    }
    assert!(!proxy.log().contains(&game.id), "{}", proxy.log());
}

#[tokio::test]
#[ignore = "needs GOMOKU_TEST_POSTGRES and nginx"]
async fn head_on_a_stream_holds_up_nobody_who_shares_the_connection() {
    let replicas = pair().await;
    let proxy = Proxy::before(&replicas).await;
    let game = proxy.create(people()).await;
    let requests = async {
        // Each replica gets one, and nginx keeps those connections for whoever comes next.
        for _ in &replicas {
            assert_eq!(proxy.send("HEAD", &game.path("/events"), "").await.status, 200);
        }
        for _ in &replicas {
            assert_eq!(game.get().await, game.created);
        }
    };
    // A request that is held up waits for nginx's timeout, which is a minute.
    tokio::time::timeout(Duration::from_secs(30), requests).await.unwrap();
}

#[tokio::test]
#[ignore = "needs nginx"]
async fn location_and_the_spec_keep_a_path_prefix() {
    let (proxy, _server) = Proxy::with_prefix().await;
    let anywhere = Client::new("");
    for (path, body, key) in [
        ("/games", people().to_string(), "id"),
        ("/games/import", "h8 i9".into(), "id"),
        // Each of these characters means something in a URL, unless it stays encoded.
        ("/players", json!({"name": "AC/DC? 100% #五"}).to_string(), "name"),
    ] {
        let reply = proxy.send("POST", path, body).await;
        let made = reply.with_status(201);
        let location = reply.headers["location"].to_str().unwrap();
        assert!(location.starts_with(&format!("{}/", proxy.base)), "{location}");
        assert_eq!(anywhere.get(location).await.ok()[key], made[key]);
    }

    let spec = proxy.get("/openapi.json").await.ok();
    assert_eq!(spec["servers"].as_array().unwrap().len(), 1);
    assert_eq!(spec["servers"][0]["url"], proxy.base);
    // Each of the first two is a redirect, which the client follows.
    for (path, mark) in [("", "web/main.js"), ("/docs", "swagger-ui"), ("/web/main.js", "import")] {
        let reply = proxy.get(path).await;
        assert!(reply.status == 200 && reply.text.contains(mark), "{path}: {reply:?}");
    }
    assert_eq!(proxy.get("/metrics").await.status, 404);
}

#[tokio::test]
#[ignore = "needs nginx"]
async fn an_inbox_is_not_held_back_under_a_path_prefix() {
    let (proxy, _server) = Proxy::with_prefix().await;
    let (ana, ben) = (proxy.register("Ana").await, proxy.register("Ben").await);
    // A browser accepts gzip on a stream too.
    let browser = ben.header("accept-encoding", "gzip");
    let mut inbox = Events::new(browser.open("GET", "/me/events", Vec::new()).await.unwrap());
    let events = async {
        assert!(inbox.next_block().await.unwrap().contains("event: ready"));
        let challenge = ana.create(between("Ana", "Ben")).await;
        while !inbox.next_block().await.unwrap().contains(&challenge.id) {}
    };
    tokio::time::timeout(PATIENCE, events).await.unwrap();
}
